import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";

/** Long enough for an install on a cold cache, behind the first start's own run. */
export const RUN = { timeout: 180_000 };

/** Waits for the page's scripts too, since a click that comes before them is lost. */
export async function open(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expect(page.locator("next-route-announcer")).toBeAttached();
}

export async function addRepository(page: Page, source: string): Promise<void> {
  await page.getByRole("textbox", { name: "Git URL or local path" }).fill(source);
  await page.getByRole("button", { name: "Add and score" }).click();
}

/** Starts on the Models page. */
export async function storeModelKey(
  page: Page,
  { url, key }: { url: string; key: string },
): Promise<void> {
  await page.getByRole("button", { name: "OpenAI-compatible", exact: true }).click();
  await page.getByLabel("Base URL").fill(url);
  await page.getByLabel("API key").fill(key);
  await page.getByRole("button", { name: "Store key", exact: true }).click();
  await expect(page.getByRole("list", { name: "Stored keys" })).toContainText(url);
}

export async function waitForRunToEnd(page: Page): Promise<void> {
  // Only a run that has ended can be scored again.
  await expect(page.getByRole("button", { name: "Score again" })).toBeVisible(RUN);
}

export function scoreOf(page: Page): Locator {
  return page.getByRole("region", { name: "Score", exact: true });
}

export function faultsOf(page: Page): Locator {
  return page.getByRole("article", { name: /^Fault / });
}

export async function unfoldFaults(page: Page): Promise<void> {
  for (const fold of await page.getByText(/^\d+ related faults? missed/).all()) await fold.click();
}

/** Has no axe violation, light and wide or dark and narrow, and never scrolls sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  await expect(page).toHaveTitle(/Proctor/);
  for (const [colorScheme, width] of [
    ["dark", 375],
    ["light", 1280],
  ] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    // Legacy mode spares a second page for each check, which only frames would need.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect(found).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );
  }
}
