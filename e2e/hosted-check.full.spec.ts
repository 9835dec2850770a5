import { expect, test } from "@playwright/test";
import { startModels } from "@proctor/testkit";
import { addShop, createApp, newVisitor, signInAs, startHosted } from "./product/hosted.ts";
import { query } from "./product/database.ts";
import { expectAccessible, open, RUN } from "./product/steps.ts";
import { scriptErrors } from "./product/test.ts";
import { BOUNDARY_TEST, MARKUP, SHIPPING } from "./projects/shipping.ts";

const FILES = {
  ...SHIPPING,
  ...BOUNDARY_TEST,
  "proctor.yaml": "check:\n  behaviourChange: approve\n",
};
const edited = (path: string, ...pairs: [string, string][]) => ({
  [path]: pairs.reduce((text, [from, to]) => text.replace(from, to), String(FILES[path])),
});

test("a pull request's check, from a weakened test to a healed one", async ({ browser }) => {
  test.setTimeout(900_000);
  const models = await startModels(
    () => "<<<<<<< SEARCH\nship_free(\n=======\nships_free(\n>>>>>>> REPLACE",
  );
  await using _closing = { [Symbol.asyncDispose]: () => models.close() };
  await using hosted = await startHosted({ PROCTOR_MODEL_HOSTS: models.url });
  const { github } = hosted;
  const shop = await addShop(hosted, { private: true, files: FILES });
  const page = await newVisitor(browser, hosted);
  const errors = scriptErrors(page);
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  await createApp(page, hosted);
  await github.install("team", [shop]);
  await open(page, "/sign-in");
  await signInAs(page, "owner");

  const checkOf = (sha: string) => shop.checkRuns(sha, "Proctor / check").at(-1);
  const concludes = (sha: string, conclusion: string) =>
    expect.poll(() => checkOf(sha)?.conclusion, RUN).toBe(conclusion);
  async function propose(branch: string, files: Record<string, string>, conclusion: string) {
    await shop.commit({ files, branch });
    const pull = await shop.openPullRequest({ head: branch, author: "agent[bot]" });
    await concludes(pull.headSha, conclusion);
    await open(page, String(checkOf(pull.headSha)?.details_url));
    return pull;
  }

  await test.step("an easier input is stopped by strength, until an admin accepts it", async () => {
    const files = edited("test_boundary.py", ["(50)", "(60)"]);
    const { headSha } = await propose("easier", files, "failure");
    await expect(region("Verdict")).toContainText(/Policy Passed.*Strength Failed/);
    await expect(region("Blocking")).toContainText(/now no test does.*basket_total > 50/);
    for (const fold of await page.getByText("Accept this finding").all()) await fold.click();
    await expectAccessible(page);
    const reasons = page.getByLabel("Reason");
    for (let left = await reasons.count(); left > 0; left -= 1) {
      await reasons.first().fill(`Agreed ${MARKUP}`);
      await page.getByRole("button", { name: "Accept", exact: true }).first().click();
      await expect(reasons).toHaveCount(left - 1);
    }
    await concludes(headSha, "success");
    await expect(region("Blocking")).toContainText(`Agreed ${MARKUP}`);
  });

  await test.step("its finding has a history, a place in the list and a trend", async () => {
    await page.getByRole("link", { name: "History" }).first().click();
    await expect(page.getByRole("list", { name: "Timeline" })).toContainText("New in check run 1");
    await expectAccessible(page);
    await page.getByRole("link", { name: "Trends" }).click();
    const chart = region("What checks stopped in pull requests");
    await expect(chart.getByRole("img")).toHaveAccessibleName(/(\d) found, 0 gone, \1 accepted/);
    await expectAccessible(page);
    await chart.getByRole("link", { name: "See these findings" }).click();
    await page.getByRole("link", { name: /^Dismissed/ }).click();
    await expect(page.getByRole("list", { name: "Findings" })).toContainText(
      "Accepted, said owner",
    );
    await expectAccessible(page);
  });

  await test.step("code and expectation changed together wait for a review", async () => {
    const files = {
      ...edited("shipping.py", [">= 50", "> 50"]),
      ...edited("test_boundary.py", ["True", "False"]),
    };
    const pull = await propose("stricter", files, "failure");
    await expect(region("Behaviour changed")).toContainText(/- True\s*\+ False/);
    await expectAccessible(page);
    await pull.review("owner", "APPROVED");
    await concludes(pull.headSha, "success");
  });

  await test.step("Heal opens a pull request into the branch, which passes its own check", async () => {
    const organization = query(hosted, "SELECT id FROM organizations WHERE name = 'team'")[0];
    await open(page, `/organizations/${organization}/models`);
    await page.getByRole("button", { name: "OpenAI-compatible" }).click();
    await page.getByLabel("Base URL").fill(models.url);
    await page.getByLabel("API key").fill(models.key);
    await page.getByRole("button", { name: "Store key" }).click();
    await expect(page.getByRole("list", { name: "Stored keys" })).toContainText(models.url);
    await page.getByLabel("Model for every role").fill("openai-compatible/healer");
    await page.getByRole("button", { name: "Save", exact: true }).click();
    await expect(page.getByText("Saved.")).toBeVisible();

    const misspelt = String(BOUNDARY_TEST["test_boundary.py"]).replace(
      "ships_free(50)",
      "ship_free(99)",
    );
    await propose("more", { "test_more.py": misspelt }, "failure");
    await page.getByRole("button", { name: "Heal" }).click();
    await expect(region("Outcome")).toContainText("Healed 1 test", RUN);
    const link = page.getByRole("link", { name: /^Pull request #/ });
    const healed = shop.pullRequest(Number(/\d+/.exec(await link.innerText())?.[0]));
    await expectAccessible(page);
    expect(healed).toMatchObject({ title: "Mend 1 test", baseBranch: "more" });
    await concludes(healed.headSha, "success");
  });
  expect(errors).toEqual([]);
});
