import { expect, test, type Page } from "@playwright/test";
import { query, untilIdle } from "./product/database.ts";
import { addShop, createApp, newVisitor, signInAs, startHosted } from "./product/hosted.ts";
import { expectPreview } from "./product/previews.ts";
import { expectAccessible, open, RUN, scoreOf } from "./product/steps.ts";
import { scriptErrors } from "./product/test.ts";
import { MARKUP, SHIPPING } from "./projects/shipping.ts";

const DISCOUNT = { "discount.py": "def is_bulk(count):\n    return count > 9\n" };

const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

test("the pages of a repository on GitHub, for its admin and for a passer-by", async ({
  browser,
}) => {
  test.setTimeout(600_000);
  await using hosted = await startHosted();
  const { github } = hosted;
  github.addUser("outsider");
  const shop = await addShop(hosted, { private: false, files: SHIPPING });
  const [page, visitor] = [await newVisitor(browser, hosted), await newVisitor(browser, hosted)];
  const errors = [scriptErrors(page), scriptErrors(visitor)];
  await createApp(page, hosted);
  await open(page, "/sign-in");
  await signInAs(page, "owner");

  const installation =
    await test.step("home offers the App, and then lists what it is on", async () => {
      await expect(link(page, "Install the App")).toHaveAttribute("href", /installations\/new$/);
      await expectAccessible(page);
      const installed = await github.install("team", [shop]);
      await expect.poll(() => shop.checkRuns(shop.head()).at(-1)?.status, RUN).toBe("completed");
      await open(page, `/installed?installation_id=${installed.id}`);
      await open(page, "/");
      await expect(page.getByRole("region", { name: "team" })).toContainText(/\d+ open findings/);
      await expectAccessible(page);
      await link(page, "team").click();
      await expect(page.getByRole("heading", { name: "team", level: 1 })).toBeVisible();
      await expectAccessible(page);
      await link(page, "team/shop").click();
      await expect(page).toHaveURL(/\/repositories\//);
      return installed;
    });
  const repository = page.url();

  await test.step("settings are saved, and those that are refused stay in the form", async () => {
    const patterns = page.getByRole("textbox", { name: "Other branches to score" });
    const drafts = page.getByRole("checkbox", { name: "Score draft pull requests" });
    await link(page, "Settings").click();
    await drafts.check();
    await patterns.fill("!main");
    await button(page, "Save settings").click();
    await expect(page.getByRole("main").getByRole("alert")).toContainText("not a branch pattern");
    await expect(patterns).toHaveValue("!main");
    await expectAccessible(page);
    await patterns.fill("release/*\nnext");
    await button(page, "Save settings").click();
    await expect(page.getByText("Saved.")).toBeVisible();
    await page.reload();
    await expect(patterns).toHaveValue("release/*\nnext");
    await expect(drafts).toBeChecked();
  });

  await test.step("a fork's run waits, gives way to a newer commit, and is approved", async () => {
    const fork = await shop.fork("outsider");
    await fork.commit({ files: { "discount.py": "" } });
    const pull = await shop.openPullRequest({
      head: "main",
      from: fork,
      author: "outsider",
      title: MARKUP,
    });
    const runOf = async (sha: string): Promise<string> => {
      await expect.poll(() => shop.checkRuns(sha, "Proctor")).toHaveLength(1);
      return String(shop.checkRuns(sha, "Proctor")[0]?.details_url);
    };
    const older = await runOf(pull.headSha);
    await fork.commit({ files: DISCOUNT });
    const newer = await runOf(fork.head());
    await open(page, older);
    await expect(page.getByRole("heading", { name: "This run was cancelled" })).toBeVisible();
    await expectAccessible(page);

    await open(visitor, newer);
    await expect(visitor.getByRole("main")).toContainText("Ask someone with write access");
    await expect(visitor.getByRole("button")).toHaveCount(0);
    await open(page, newer);
    await expect(page.getByRole("main")).toContainText(`Commit ${fork.head().slice(0, 7)} comes`);
    await expect(link(page, `#${pull.number} ${MARKUP}`)).toBeVisible();
    await expectAccessible(page);
    await button(page, "Approve and run").click();
    await expect(scoreOf(page)).toBeVisible(RUN);
    await expect(page.getByRole("region", { name: "Findings" })).toContainText(/[1-9]\d* new/);
    await expectAccessible(page);
    await link(page, "New Finding").first().click();
    await expect(page.getByRole("list", { name: "Timeline" })).toContainText("First seen in run 3");
    await expectAccessible(page);
  });

  await test.step("a passer-by reads a public repository, and is offered nothing to change", async () => {
    for (const path of ["", "/runs", "/findings"]) {
      await open(visitor, repository + path);
      await expect(link(visitor, "Sign in")).toBeVisible();
      await expect(link(visitor, "Settings")).toHaveCount(0);
      await expect(visitor.locator("button, input[type=checkbox]")).toHaveCount(0);
      await expectAccessible(visitor);
    }
    expect((await visitor.request.get(`${repository}/badge.svg`)).status()).toBe(200);
    await expectPreview(visitor, repository, /tests of team\/shop/);
    const [run] = query(hosted, "SELECT id FROM runs WHERE pull_number > 0 AND tally IS NOT NULL");
    await expectPreview(visitor, `/runs/${run}`, /caught \d+ of/);
    await open(visitor, "/");
    await expect(link(visitor, "Install on GitHub").first()).toHaveAttribute(
      "href",
      /installations\/new$/,
    );
    await open(visitor, `${repository}/findings`);
    await link(visitor, "Sign in").click();
    await signInAs(visitor, "outsider");
    expect((await visitor.goto(`${repository}/settings`))?.status()).toBe(404);
  });

  await test.step("home says when the App is suspended", async () => {
    await installation.suspend();
    await expect(async () => {
      await page.goto("/");
      await expect(page.getByText("The App is suspended on team.")).toBeVisible({ timeout: 500 });
    }).toPass({ timeout: 20_000 });
    await expectAccessible(page);
  });

  await test.step("the admin deletes the organization by typing its name", async () => {
    await installation.unsuspend();
    await untilIdle(hosted);
    await open(page, `/installed?installation_id=${installation.id}`);
    await expect(page).toHaveURL(/\/organizations\//);
    await open(page, `${page.url()}/settings`);
    await button(page, "Delete organization").click();
    await page.getByRole("textbox", { name: "Type “team” to confirm" }).fill("team");
    await button(page, "Delete for good").click();
    await expect(page).toHaveURL("/");
    await expect(link(page, "Sign in")).toBeVisible();
    expect(query(hosted, "SELECT name FROM organizations")).toEqual(["Local"]);
  });

  await test.step("attempts to sign in are limited, whatever address they claim", async () => {
    const attempts = Array.from({ length: 130 }, (_, n) =>
      visitor.request.get("/sign-in?secret=wrong", {
        headers: { "X-Forwarded-For": `192.0.2.${n}`, "X-Proctor-Peer": `192.0.2.${n}` },
        maxRedirects: 0,
        ...RUN,
      }),
    );
    const refused = (await Promise.all(attempts)).find((answer) => answer.status() === 429);
    expect(await refused?.text()).toContain(`Try again in ${refused?.headers()["retry-after"]} s`);
    expect((await visitor.request.get("/sign-in")).status()).toBe(200);
  });
  expect(errors.flat()).toEqual([]);
});
