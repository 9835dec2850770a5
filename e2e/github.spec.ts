import { expect, test } from "@playwright/test";
import type { Repository } from "@proctor/testkit";
import { addShop, createApp, newVisitor, signInAs, startHosted } from "./product/hosted.ts";
import { expectAccessible, faultsOf, open, RUN, scoreOf, unfoldFaults } from "./product/steps.ts";
import { scriptErrors } from "./product/test.ts";
import { BOUNDARY_TEST, SHIPPING } from "./projects/shipping.ts";

const blocking = (block: boolean) => ({ "proctor.yaml": `pullRequests:\n  block: ${block}\n` });
const testOf = (count: number, isBulk: string) => ({
  [`test_bulk_${count}.py`]: `from bulk import is_bulk\n\ndef test_it():\n    assert is_bulk(${count}) is ${isBulk}\n`,
});
const BULK = { "bulk.py": "def is_bulk(count):\n    return count > 9\n", ...testOf(10, "True") };

/** The check of the commit's one score, once it is complete. */
async function checkOn(repository: Repository, sha: string) {
  const checks = () => repository.checkRuns(sha).filter(({ name }) => name !== "Proctor / check");
  await expect.poll(() => checks().map(({ status }) => status), RUN).toEqual(["completed"]);
  return checks()[0]!;
}

test("from installing the App to a finding that goes and comes back", async ({ browser }) => {
  test.setTimeout(600_000);
  await using hosted = await startHosted();
  const shop = await addShop(hosted, { private: true, files: SHIPPING });
  const page = await newVisitor(browser, hosted);
  const errors = scriptErrors(page);
  const boundaryFault = faultsOf(page).filter({ hasText: "return basket_total > 50" });

  await test.step("create the App, install it, sign in and land on the first run", async () => {
    await createApp(page, hosted);
    await expectAccessible(page);
    await page.getByRole("link", { name: "Install on GitHub" }).click();
    await page.getByRole("checkbox", { name: "team/shop" }).check();
    await page.getByRole("button", { name: "Install" }).click();
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
    await expectAccessible(page);
    await signInAs(page, "owner");
    await expect(page).toHaveURL(/\/runs\//);
    await expect(scoreOf(page)).toContainText(/They caught \d+ of \d+ planted faults/, RUN);
    const check = await checkOn(shop, shop.head());
    expect(check).toMatchObject({ name: "Proctor / branch", details_url: page.url() });
  });

  await unfoldFaults(page);
  await boundaryFault.getByRole("link", { name: "New Finding" }).click();
  await expect(page).toHaveURL(/\/findings\/\w+$/);
  const findingUrl = page.url();

  const pull = await test.step("a pull request is told of its own missed fault", async () => {
    await shop.commit({ files: { ...BULK, ...blocking(true) }, branch: "bulk" });
    const opened = await shop.openPullRequest({ head: "bulk", author: "agent[bot]" });
    // Its own config does not count, so the check only informs.
    expect(await checkOn(shop, opened.headSha)).toMatchObject({
      conclusion: "neutral",
      annotations: [{ path: "bulk.py", start_line: 2, annotation_level: "warning" }],
    });
    await expect.poll(() => opened.comments()).toHaveLength(1);
    const comment = String(opened.comments()[0]?.body);
    expect(comment).toContain("Nearest test file: `test_bulk_10.py`");
    expect(comment).not.toContain("shipping.py");
    await open(page, String(/\((\S+\/findings\/\w+)\)/.exec(comment)?.[1]));
    await expect(page.getByRole("main")).toContainText("is_bulk");
    return opened;
  });

  await test.step("the missing tests turn the check green, and the comment says so", async () => {
    await shop.commit({ files: { ...testOf(9, "False"), ...BOUNDARY_TEST }, branch: "bulk" });
    expect(await checkOn(shop, pull.headSha)).toMatchObject({ conclusion: "success" });
    await expect
      .poll(() => pull.comments().map(({ body }) => body))
      .toEqual([expect.stringMatching(/No new missed fault.*now caught: [1-9]/s)]);
  });

  const merge = await test.step("once it is merged, the chart shows the finding gone", async () => {
    const sha = await pull.merge();
    await checkOn(shop, sha);
    await open(page, findingUrl.replace(/\/findings.*/, ""));
    const chart = page.getByRole("region", { name: "Opened against gone" });
    await expect(chart.getByRole("img")).toHaveAccessibleName(/Run 4: 0 opened, [1-9]\d* gone/);
    return sha;
  });

  await test.step("now that the base blocks, deleting the test fails the check", async () => {
    const files = { "test_boundary.py": null, ...blocking(false) };
    await shop.commit({ files, branch: "tidy" });
    const { headSha } = await shop.openPullRequest({ head: "tidy" });
    const { conclusion, output } = await checkOn(shop, headSha);
    expect([conclusion, output.summary]).toEqual([
      "failure",
      expect.stringContaining("shipping.py:2"),
    ]);
    const gates = () => shop.checkRuns(headSha, "Proctor / check")[0];
    await expect.poll(() => gates()?.conclusion, RUN).toBe("failure");
    await open(page, String(gates()?.details_url));
    await expect(page.getByRole("region", { name: "Blocking" })).toContainText(
      /This test is gone.*now no test does/,
    );
  });

  await test.step("a revert brings the finding back under the same id", async () => {
    await open(page, String((await checkOn(shop, await shop.revert(merge))).details_url));
    await unfoldFaults(page);
    await boundaryFault.getByRole("link", { name: "Back Finding" }).click();
    await expect(page).toHaveURL(findingUrl);
    await expect(page.getByRole("list", { name: "Timeline" }).getByRole("listitem")).toContainText([
      "Back in run 6",
      "Gone: caught by a test in run 4",
      "New in run 1",
    ]);
  });
  expect(errors).toEqual([]);
});
