import { expect } from "@playwright/test";
import { expectPreview } from "./product/previews.ts";
import { faultsOf, open, scoreOf } from "./product/steps.ts";
import { test } from "./product/test.ts";

test("a signed-out visitor goes from a missed fault to its report, and into the manual", async ({
  visitor,
}) => {
  const link = (name: string) => visitor.getByRole("link", { name, exact: true });
  const region = (name: string) => visitor.getByRole("region", { name, exact: true });
  await expectPreview(visitor, "/", /plants faults/);
  await open(visitor, "/");
  await expect(faultsOf(visitor)).toContainText(/Missed.*\d+ tests ran this line and still passed/);
  await expect(region("Prices")).toContainText(/billing off.*Team\$29 a month/);
  await expect(region("Install")).toContainText("no GitHub App yet");
  const fault = String(await faultsOf(visitor).getAttribute("aria-label"));
  const score = await scoreOf(visitor).innerText();

  await link("See it in the report").click();
  await expect(visitor).toHaveURL(/\/sample\?file=/);
  await expect(visitor.getByRole("article", { name: fault })).toBeVisible();
  await expect(scoreOf(visitor)).toHaveText(score, { useInnerText: true });

  await link("Manual").first().click();
  await expect(visitor.getByRole("article").getByRole("img")).not.toHaveJSProperty(
    "naturalWidth",
    0,
  );
  await visitor.getByRole("searchbox").fill("ending a link");
  await visitor.keyboard.press("Enter");
  await link("Sharing a run › Ending a link").click();
  await expect(visitor.getByRole("heading", { name: "Ending a link" })).toBeInViewport();
  await link("a public address").click();
  await expect(visitor).toHaveURL("/docs/github#setting-it-up");
  expect((await visitor.request.get("/docs/..%2Fpackage.json")).status()).toBe(404);
});

test("someone signed in reaches the landing page, and comes back", async ({ page }) => {
  await page.getByRole("link", { name: "About" }).click();
  await expect(page.getByRole("region", { name: "Four questions" })).toBeVisible();
  await page.getByRole("link", { name: "Your repositories" }).click();
  await expect(page.getByRole("heading", { name: "Repositories", exact: true })).toBeVisible();
});
