import { expect, type Page } from "@playwright/test";
import { expectPreview } from "./product/previews.ts";
import {
  addRepository,
  expectAccessible,
  faultsOf,
  scoreOf,
  waitForRunToEnd,
} from "./product/steps.ts";
import { test } from "./product/test.ts";
import { gitRepository } from "./projects/git-repository.ts";
import { SHIPPING, SOURCE_WORDS } from "./projects/shipping.ts";

const VIEWS = ["", "?tab=skipped", "?file=shipping.py&show=all&lines=all"];

async function makeLink(
  page: Page,
  options: { source: boolean; expires: string },
): Promise<string> {
  const links = page.getByRole("textbox", { name: "Share link" });
  await page.getByRole("button", { name: "Share options" }).click();
  await page.getByRole("checkbox", { name: "Leave source code out" }).setChecked(!options.source);
  await page.getByRole("combobox", { name: "Expires" }).selectOption(options.expires);
  const before = await links.count();
  await page.getByRole("button", { name: "Make link" }).click();
  await expect(links).toHaveCount(before + 1);
  const link = await links.first().inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** All that the server sends for a link: each view as a page, and as the data behind a click. */
async function rawResponses(visitor: Page, link: string): Promise<string> {
  const bodies = VIEWS.flatMap((view) =>
    [undefined, { RSC: "1" }].map(async (headers) => {
      const response = await visitor.request.get(link + view, { headers });
      expect(response.status()).toBe(200);
      return response.text();
    }),
  );
  return (await Promise.all(bodies)).join("\n");
}

test("a link shows one run, and only as much as its maker chose", async ({ page, visitor }) => {
  const repository = gitRepository("parcels", SHIPPING);
  await addRepository(page, repository);
  await waitForRunToEnd(page);
  const score = await scoreOf(page).innerText();
  const withSource = await makeLink(page, { source: true, expires: "Never" });
  const withoutSource = await makeLink(page, { source: false, expires: "After 7 days" });

  await test.step("it is not indexed, stored or passed on as a referrer", async () => {
    const headers = (await visitor.goto(withSource))?.headers();
    expect(headers).toMatchObject({
      "x-robots-tag": expect.stringContaining("noindex"),
      "cache-control": expect.stringContaining("no-store"),
      "referrer-policy": "no-referrer",
    });
    await expect(visitor.locator("meta[name=robots]")).toHaveAttribute("content", /noindex/);
  });

  await test.step("it leads nowhere else, and names neither the run's id nor its path", async () => {
    await expect(faultsOf(visitor).first()).toBeVisible();
    const targets = await visitor.evaluate(() => [...document.links].map((link) => link.pathname));
    expect(new Set(targets)).toEqual(new Set([new URL(withSource).pathname]));
    const sent = await rawResponses(visitor, withSource);
    expect(sent).not.toContain(new URL(page.url()).pathname.split("/").at(-1));
    expect(sent).not.toContain(repository);
    await expectAccessible(visitor);
  });

  await test.step("with source left out, no word of it reaches the browser", async () => {
    const found = (sent: string): string[] => SOURCE_WORDS.filter((word) => sent.includes(word));
    expect(found(await rawResponses(visitor, withSource))).toEqual(SOURCE_WORDS);
    expect(found(await rawResponses(visitor, withoutSource))).toEqual([]);

    await visitor.goto(withoutSource);
    await expect(visitor.getByRole("banner")).toContainText(
      "without source code · expires in 7 days",
    );
    await expect(scoreOf(visitor)).toHaveText(score, { useInnerText: true });
    await expect(visitor.getByRole("list", { name: "Faults" })).toContainText("Line 2");
    await expectAccessible(visitor);
  });

  await test.step("it unfurls with its score, and not its repository's name", async () => {
    const tags = await expectPreview(visitor, withoutSource, /caught \d+ of/);
    expect(tags).not.toContain("parcels");
  });

  await test.step("a revoked link looks like one that never was, and the other lives on", async () => {
    await page.getByRole("button", { name: "Share", exact: true }).click();
    const entry = page.getByRole("listitem").filter({ hasText: "Without source code" });
    await entry.getByRole("button", { name: "Revoke" }).click();
    await expect(page.getByRole("list", { name: "Links" })).toContainText("was revoked");
    await expect(page.getByRole("textbox", { name: "Share link" })).toHaveValue(withSource);

    for (const link of [withoutSource, withSource.slice(0, -1), "/share/unknown"]) {
      expect((await visitor.goto(link))?.status()).toBe(404);
      await expect(visitor.getByRole("heading")).toHaveText("This link does not work");
      await expect(visitor.getByRole("link")).toHaveCount(0);
      await expect(visitor.locator("meta[property^='og:']")).toHaveCount(0);
      expect((await visitor.request.get(`${link}/preview.png`)).status()).toBe(404);
    }
    await expectAccessible(visitor);
    expect((await visitor.goto(withSource))?.status()).toBe(200);
  });
});
