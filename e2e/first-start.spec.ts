import { expect } from "@playwright/test";
import { expectAccessible, faultsOf, RUN, scoreOf } from "./product/steps.ts";
import { test } from "./product/test.ts";

test("the first start scores the bundled example unasked", async ({ page }) => {
  const example = page.getByRole("listitem").filter({ hasText: "Bundled example" });
  await expect(example).toContainText(/\d%.*\d missed/, RUN);
  await expectAccessible(page);

  await example.getByRole("link").first().click();
  await expect(scoreOf(page)).toContainText(/They caught \d+ of \d+ planted faults/);
  await expect(faultsOf(page).first()).toContainText("Missed");

  const files = page.getByRole("region", { name: "Files" }).getByRole("link");
  const missed = (await files.allInnerTexts()).map((text) =>
    Number(/(\d+) missed/.exec(text)?.[1]),
  );
  expect(missed.length).toBeGreaterThan(1);
  expect(missed).toEqual(missed.toSorted((a, b) => b - a));

  const second = String(await files.nth(1).getAttribute("title"));
  await files.nth(1).click();
  await expect(page.getByRole("heading", { name: second })).toBeVisible();

  await page.getByRole("searchbox", { name: "Find a file" }).fill(second.toUpperCase());
  await page.keyboard.press("Enter");
  await expect(files).toHaveCount(1);

  await page.getByRole("link", { name: "What was skipped" }).click();
  await expect(page.getByRole("region", { name: "Flaky tests" })).toContainText("None");
  await expectAccessible(page);
});

test("the health check says that everything is up, to anyone", async ({ request }) => {
  const response = await request.get("/api/health");
  expect(response.status()).toBe(200);
  expect(await response.json()).toEqual({ ok: true, database: true, queue: true, worker: true });
});
