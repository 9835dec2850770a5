import { test as base, expect, type Page } from "@playwright/test";
import { signInLink } from "./settings.ts";
import { open } from "./steps.ts";

/** `page` is signed in and at home; `visitor` has no session. A script error fails the test. */
export const test = base.extend<{ visitor: Page }>({
  page: async ({ page }, use) => {
    const errors = scriptErrors(page);
    await open(page, signInLink());
    await use(page);
    expect(errors).toEqual([]);
  },
  visitor: async ({ browser }, use) => {
    await using context = await browser.newContext();
    const page = await context.newPage();
    const errors = scriptErrors(page);
    await use(page);
    expect(errors).toEqual([]);
  },
});

export function scriptErrors(page: Page): string[] {
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) errors.push(message.text());
  });
  return errors;
}
