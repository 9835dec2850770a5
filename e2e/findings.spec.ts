import { expect, type Page } from "@playwright/test";
import {
  addRepository,
  expectAccessible,
  faultsOf,
  open,
  unfoldFaults,
  waitForRunToEnd,
} from "./product/steps.ts";
import { test } from "./product/test.ts";
import { commit, gitRepository } from "./projects/git-repository.ts";
import { BOUNDARY_TEST, MARKUP, SHIPPING } from "./projects/shipping.ts";

async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole("navigation", { name: "Repository" }).getByRole("link", { name }).click();
  await expect(page).toHaveTitle(new RegExp(`^${name} ·`));
}

async function showState(page: Page, name: string): Promise<void> {
  const link = page.getByRole("navigation", { name: "State" }).getByRole("link", { name });
  await link.click();
  await expect(link).toHaveAttribute("aria-current", "true");
}

async function dismiss(page: Page, kind: string, reason: string): Promise<void> {
  await page.getByRole("radio", { name: kind }).check();
  await page.getByRole("textbox", { name: "Reason" }).fill(reason);
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Dismiss/ })
    .click();
}

test("findings are followed over runs, searched, dismissed and restored", async ({
  page,
  visitor,
}) => {
  const repository = gitRepository("parcels", SHIPPING);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const findings = page.getByRole("list", { name: "Findings" }).getByRole("listitem");
  const finding = page.getByRole("region", { name: "Finding", exact: true });
  const counts = page.getByRole("region", { name: "Findings", exact: true });
  const boundaryFault = faultsOf(page).filter({ hasText: "return basket_total > 50" });
  const status = page.getByRole("main").getByRole("status");

  async function scoreAgain(number: number): Promise<void> {
    await button("Score again").click();
    await expect(page.getByRole("heading", { name: `parcels run ${number}` })).toBeVisible();
    await waitForRunToEnd(page);
  }

  const findingUrl = await test.step("a missed fault leads to its finding", async () => {
    await addRepository(page, repository);
    await waitForRunToEnd(page);
    await unfoldFaults(page);
    await boundaryFault.getByRole("link", { name: "New Finding" }).click();
    await expect(finding).toContainText("What should happen right at this boundary?");
    await expect(page.getByRole("insertion")).toHaveText(">");
    await expect(page.locator("#L2")).toContainText(MARKUP);
    await expectAccessible(page);
    return page.url();
  });
  const id = String(findingUrl.split("/").at(-1));

  await test.step("it is dismissed with a reason, which stays text, and restored", async () => {
    await button("Dismiss").click();
    await expectAccessible(page);
    await dismiss(page, "Equivalent", "  ");
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Give a reason");
    await dismiss(page, "Equivalent", MARKUP);
    await expect(page.getByRole("region", { name: "Dismissed as equivalent" })).toContainText(
      MARKUP,
    );
    await expect(page.getByRole("main").locator("img, b")).toHaveCount(0);
    await page.keyboard.press("Tab");
    await expect(button("Undo dismissal")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(button("Dismiss")).toBeVisible();
    await expect(finding).not.toContainText("Dismissed");
  });

  await test.step("a test makes it go, and taking the test away brings it back", async () => {
    commit(repository, "Test the boundary", BOUNDARY_TEST);
    await scoreAgain(2);
    await expect(counts).toContainText(/0 new.*[1-9]\d* gone/);
    commit(repository, "Drop the test", { "test_boundary.py": "" });
    await scoreAgain(3);
    await unfoldFaults(page);
    await boundaryFault.getByRole("link", { name: "Back Finding" }).click();
    await expect(page).toHaveURL(findingUrl);
    await expect(page.getByRole("list", { name: "Timeline" }).getByRole("listitem")).toContainText([
      "Back in run 3",
      "Gone: caught by a test in run 2",
      "New in run 1",
    ]);
  });

  await test.step("the chart's figures lead to the comparison that lists what went", async () => {
    await openTab(page, "Trends");
    const chart = page.getByRole("region", { name: "Opened against gone" });
    await expect(chart.getByRole("img")).toHaveAccessibleName(/Run 3: [1-9]\d* opened, 0 gone/);
    await chart.getByText("Figures").click();
    const gone = await chart
      .getByRole("row", { name: /^Run 2 0 / })
      .getByRole("cell")
      .nth(1)
      .innerText();
    await expectAccessible(page);
    await chart.getByRole("link", { name: "Run 2" }).click();
    await expect(page).toHaveURL(/compare\?base=1&head=2$/);
    await expect(findings).toHaveCount(Number(gone));
    await expect(findings.filter({ hasText: id })).toHaveCount(1);
    await expectAccessible(page);

    await page.getByRole("combobox", { name: "Head run" }).fill("3");
    await button("Compare").click();
    await expect(page.getByRole("list", { name: "Differences" })).toContainText(
      /No change.*Opened 0.*Gone 0/,
    );
    await page.getByRole("combobox", { name: "Head run" }).fill("99");
    await button("Compare").click();
    await expect(page.getByText("There is no run 99.")).toBeVisible();
  });

  await test.step("the history is searched and filtered", async () => {
    await openTab(page, "Runs");
    await page.getByRole("searchbox").fill("boundary");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("list", { name: "Runs" }).getByRole("link")).toHaveText(["Run 2"]);
    await expectAccessible(page);
    await page.getByRole("combobox", { name: "Outcome" }).selectOption("Failed");
    await page.getByRole("link", { name: "Clear the filters" }).click();
    await expect(page.getByRole("list", { name: "Runs" }).getByRole("link")).toHaveCount(3);
    await expect(page.getByRole("searchbox")).toHaveValue("");
  });

  await test.step("findings are searched and filtered, in the address", async () => {
    await openTab(page, "Findings");
    await showState(page, "Back");
    await page.getByRole("searchbox").fill(id);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(new RegExp(`state=back&search=${id}$`));
    await open(page, page.url());
    await expect(findings).toContainText([id]);
    await page.getByRole("combobox", { name: "Severity" }).selectOption("Low");
    await expect(page.getByRole("heading", { name: "No finding matches" })).toBeVisible();
    await page.getByRole("link", { name: "Clear the filters" }).click();
    await expect(page).toHaveURL(/state=back$/);
    await showState(page, "Open");
  });

  await test.step("many are dismissed at once, and that is undone", async () => {
    const all = await findings.count();
    await page.getByRole("checkbox", { name: "Select all on this page" }).check();
    await page.getByRole("checkbox", { name: `Select finding ${id}` }).uncheck();
    await expectAccessible(page);
    await button("Dismiss").click();
    await dismiss(page, "Not worth testing", "Gifts are going away.");
    await expect(status).toHaveText(`Dismissed ${all - 1} findings.`);
    await expect(findings).toContainText([id]);
    await expect(findings).toHaveCount(1);
    await button("Undo dismissal").click();
    await expect(findings).toHaveCount(all);

    await page.getByRole("checkbox", { name: `Select finding ${id}` }).check();
    await button("Dismiss").click();
    await dismiss(page, "Equivalent", "No basket comes to exactly 50.");
    await expect(findings).toHaveCount(all - 1);
    await showState(page, "Dismissed");
    await expect(findings).toContainText(["No basket comes to exactly 50."]);
    await page.getByRole("checkbox", { name: `Select finding ${id}` }).check();
    await button("Undo dismissal").click();
    await expect(status).toHaveText("Restored 1 finding.");
    await expect(findings).toHaveCount(0);
  });

  await test.step("the badge opens for anyone with its latest token", async () => {
    await openTab(page, "Settings");
    const markdown = page.getByRole("textbox", { name: "Badge Markdown" });
    await button("Create token").click();
    const first = await markdown.inputValue();
    const badge = String(/\((.*?)\)/.exec(first)?.[1]);
    await expectAccessible(page);
    const response = await visitor.request.get(badge);
    expect(response.headers()).toMatchObject({
      "content-type": expect.stringContaining("image/svg+xml"),
      "cross-origin-resource-policy": "cross-origin",
    });
    expect(await response.text()).toMatch(/faults caught: [\d.]+%/);
    expect((await visitor.request.get(String(badge.split("?")[0]))).status()).toBe(404);
    await button("Replace token").click();
    await expect(markdown).not.toHaveValue(first);
    expect((await visitor.request.get(badge)).status()).toBe(404);
  });

  await test.step("a finding that does not exist is a 404, as are all once it is removed", async () => {
    expect((await page.request.get(`${findingUrl}0`)).status()).toBe(404);
    await button("Remove").click();
    await button("Remove repository").click();
    await expect(page.getByRole("heading", { name: "Repositories" })).toBeVisible();
    expect((await page.goto(findingUrl))?.status()).toBe(404);
  });
});
