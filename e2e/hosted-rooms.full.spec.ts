import { expect, test } from "@playwright/test";
import { ROOM_EXAMPLES, play, startModels } from "@proctor/testkit";
import { query, untilIdle } from "./product/database.ts";
import { addShop, createApp, newVisitor, signInAs, startHosted } from "./product/hosted.ts";
import { inspect } from "./product/inspect.ts";
import { open, RUN, storeModelKey } from "./product/steps.ts";
import { scriptErrors } from "./product/test.ts";
import { roomExampleFiles } from "./projects/room-examples.ts";

test("a room's finding, from its issue to its fix and back", async ({ browser }) => {
  test.setTimeout(900_000);
  const { cast, flaw } = ROOM_EXAMPLES.terminal();
  const script = play(cast);
  // The first verdict waits, so that the page is seen while its room runs.
  const verdict = Promise.withResolvers<void>();
  const models = await startModels(async (request) => {
    if (request.tools.includes("report")) await verdict.promise;
    return script(request);
  });
  await using _closing = { [Symbol.asyncDispose]: () => models.close() };
  await using hosted = await startHosted({ PROCTOR_MODEL_HOSTS: models.url });
  const shop = await addShop(hosted, { private: true, files: roomExampleFiles("terminal") });
  const page = await newVisitor(browser, hosted);
  const errors = scriptErrors(page);
  await createApp(page, hosted);
  await hosted.github.install("team", [shop]);
  await untilIdle(hosted);
  await open(page, "/sign-in");
  await signInAs(page, "owner");

  const rooms = `/repositories/${query(hosted, `SELECT id FROM repositories WHERE github_id = ${shop.id}`)[0]}/rooms`;
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const follow = (name: string) => page.getByRole("link", { name, exact: true }).click();
  const theIssue = (wanted: object) =>
    expect.poll(() => shop.issues(), RUN).toMatchObject([wanted]);
  async function runRooms(): Promise<void> {
    await untilIdle(hosted);
    await open(page, rooms);
    await page.getByLabel("Scenarios").fill("1");
    await press("Run rooms");
  }

  await test.step("the empty tab leads to a model, and the conductor takes its settings", async () => {
    await open(page, rooms);
    await expect(page.getByText("proctor rooms init")).toBeVisible();
    await inspect(page, "no rooms yet");
    await follow("Open Models");
    await storeModelKey(page, models);
    await page.getByLabel("Model for every role").fill("openai-compatible/usual");
    await page.getByLabel("Operator of a room").fill("openai-compatible/judge");
    await press("Save");
    await expect(page.getByText("Saved.")).toBeVisible();

    await open(page, `${rooms}/settings`);
    await page.getByLabel("Schedule").fill("*/5 * * * *");
    await press("Save settings");
    await expect(page.getByText("at most once an hour")).toBeVisible();
    await page.getByLabel("Schedule").fill("");
    await page.getByLabel("Dollars a run").fill("3");
    await press("Save settings");
    await expect(page.getByText("Saved.")).toBeVisible();
    await inspect(page, "settings");
  });

  await test.step("the page follows the room, and then shows its verdict", async () => {
    await runRooms();
    await expect(region("Rooms")).toContainText("Judging", RUN);
    await expect(region("Transcript").getByTitle("inverse").first()).toHaveText(
      "[ ] Post the parcel",
    );
    await inspect(page, "running");
    verdict.resolve();
    await expect(region("Findings")).toContainText(/Critical.*New/, RUN);
    await expect(region("Musts")).toContainText("Broken.");
    await expect(region("Cost")).toContainText(/budget: \$3.*operator openai-compatible\/judge/);
    await inspect(page, "verdict");
    await region("Problems")
      .getByRole("link", { name: /^the screen at step/ })
      .click();
    await expect(
      page
        .getByRole("listitem")
        .filter({ hasText: "Chores (2)", has: page.getByRole("figure") })
        .first(),
    ).toBeInViewport();
  });

  await test.step("its issue is filed once, and hears that it was seen again", async () => {
    await open(page, rooms);
    await expect(region("Waiting for approval")).toContainText("Critical");
    await inspect(page, "approvals");
    await press("File an issue");
    await theIssue({ state: "open", comments: [] });
    await runRooms();
    await expect(region("Findings")).toContainText("Still there", RUN);
    await theIssue({ comments: [expect.stringContaining("Seen again")] });
  });

  const merged =
    await test.step("an approved fix is merged and retested, and the issue closes", async () => {
      await region("Findings").getByRole("link").click();
      await expect(region("Finding")).toContainText("It goes after 1 clean run");
      await inspect(page, "finding");
      await press("Approve a fix");
      await expect(page.getByRole("link", { name: "Pull request #2" })).toBeVisible(RUN);
      await expect(region("Outcome")).toContainText("Following the instructions loses an entry");
      await expect(region("The edit")).toContainText(flaw.right);
      await inspect(page, "fix");
      const sha = await shop.pullRequest(2).merge({ squash: true });
      await untilIdle(hosted);
      await open(page, rooms);
      await expect(region("Runs and fixes")).toContainText(`Retest of a fix${sha.slice(0, 7)}`);
      await theIssue({ state: "open" });
      await press("Close its issue");
      await theIssue({ state: "closed", stateReason: "completed" });
      return sha;
    });

  await test.step("reverting the fix brings the finding back, and reopens its issue", async () => {
    await shop.revert(merged);
    await runRooms();
    await expect(region("Findings")).toContainText("Back", RUN);
    await theIssue({ state: "open", stateReason: "reopened" });
    await open(page, rooms.replace(/rooms$/, ""));
    await inspect(page, "trends");
    await follow("Open now: 1 critical");
    await expect(page.getByRole("list", { name: "Findings" })).toContainText("Since room run 4");
    await inspect(page, "findings");
  });

  await test.step("a sighting is split off, and merged in again", async () => {
    await page.getByRole("list", { name: "Findings" }).getByRole("link").click();
    await expect(page.getByRole("list", { name: "Timeline" })).toContainText(
      /Back.*its rooms ran clean.*New/,
    );
    await page.getByRole("button", { name: "Split off" }).first().click();
    await expect(region("Sightings").getByRole("listitem")).toHaveCount(1);
    await page.getByLabel("Merge another into this one").selectOption({ index: 1 });
    await press("Merge");
    await expect(region("Sightings").getByRole("listitem")).toHaveCount(3);
    await expect(region("Finding")).toContainText("Issue #1");
    await inspect(page, "merged finding");
  });

  await test.step("dismissing it closes its issue as not planned", async () => {
    await press("Dismiss");
    await page.getByLabel("Not worth fixing").check();
    await page.getByLabel("Reason").fill("The app is being replaced");
    await press("Dismiss 1 finding");
    await theIssue({ state: "closed", stateReason: "not_planned" });
  });

  await test.step("a web app's room shows its screenshots", async () => {
    await shop.commit({
      files: { "qa/scenarios/01_tick_off.md": null, ...roomExampleFiles("web") },
    });
    models.script(play(ROOM_EXAMPLES.web().cast));
    await runRooms();
    await expect(region("Findings")).toContainText("New", RUN);
    await expect(region("Findings")).toContainText(/which shows no fix.*Gone/);
    const screenshot = page.getByRole("img", { name: "Screenshot of club after step 1" });
    await screenshot.scrollIntoViewIfNeeded();
    await expect(screenshot).not.toHaveJSProperty("naturalWidth", 0);
    await inspect(page, "web app");
  });
  expect(errors).toEqual([]);
});
