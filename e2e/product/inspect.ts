import { expect, test, type Page } from "@playwright/test";
import { expectAccessible } from "./steps.ts";

/**
 * Notes whatever is inaccessible and goes on, so that one pass finds it all. It leaves screenshots
 * in `test-results`, in light and dark, narrow and wide.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  await expect.soft(expectAccessible(page), name).resolves.toBeUndefined();
  const stem = name.replaceAll(/\W+/g, " ").trim().replaceAll(" ", "-") || "home";
  for (const width of [375, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      const path = test.info().outputPath(`${stem}.${colorScheme}-${width}.png`);
      await page.screenshot({ path, fullPage: true });
    }
  }
}
