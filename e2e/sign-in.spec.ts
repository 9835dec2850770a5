import { expect } from "@playwright/test";
import { signInLink } from "./product/settings.ts";
import { addRepository, expectAccessible, open, RUN } from "./product/steps.ts";
import { test } from "./product/test.ts";
import { gitRepository } from "./projects/git-repository.ts";
import { SHIPPING } from "./projects/shipping.ts";

const EXAMPLE = { hasText: "Python example" };
const LANDING = { name: "Do your green tests mean anything?" };
const SIGNED_OUT = { name: "Sign in with your link" };

test("the link signs in, leaves its secret nowhere, and signing out undoes it", async ({
  visitor,
}) => {
  const response = await visitor.goto(signInLink());
  await expect(visitor).toHaveURL("/");
  await expect(visitor.getByRole("heading", { name: "Repositories" })).toBeVisible();
  expect(await visitor.evaluate(() => document.referrer + document.cookie)).toBe("");
  expect(response?.headers()).toMatchObject({
    "content-security-policy": expect.stringContaining("script-src 'nonce-"),
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
  });

  await visitor.getByRole("button", { name: "Sign out" }).click();
  await expect(visitor.getByRole("heading", SIGNED_OUT)).toBeVisible();
  await visitor.goto("/");
  await expect(visitor.getByRole("heading", LANDING)).toBeVisible();
});

test("a link with part of its secret missing says so, and signs nobody in", async ({ visitor }) => {
  await visitor.goto(signInLink().slice(0, -1));
  await expect(visitor).toHaveURL("/sign-in?error=wrong-link");
  await expect(visitor.getByRole("status")).toContainText("That link is not the right one");
  await expectAccessible(visitor);
  await visitor.goto("/");
  await expect(visitor.getByRole("heading", LANDING)).toBeVisible();
});

test("a signed-out visitor gets no page or report, and is told where the link is", async ({
  page,
  visitor,
}) => {
  const example = page.getByRole("listitem").filter(EXAMPLE);
  const [run, repository] = await example
    .getByRole("link")
    .evaluateAll((links) => links.map((link) => link.getAttribute("href")));

  expect(await (await visitor.request.get("/")).text()).not.toMatch(/\/(runs|repositories)\//);
  for (const path of [`${repository}`, `${run}`, `${run}/report.json`]) {
    const response = await visitor.request.get(path, { maxRedirects: 0 });
    const next = `?next=${encodeURIComponent(path)}`;
    expect([response.status(), response.headers().location]).toEqual([307, `/sign-in${next}`]);
    expect(await response.text()).not.toMatch(/example/i);
  }
  await visitor.goto(`${run}`);
  await expect(visitor.getByRole("main")).toContainText("the terminal where you ran npm start");
});

test("a page left open can change nothing once its session has ended", async ({ page }) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const links = page.getByRole("textbox", { name: "Share link" });
  const repositories = page.getByRole("list", { name: "Repositories" });

  async function withNoSession(act: () => Promise<void>): Promise<void> {
    const url = page.url();
    await page.context().clearCookies();
    await act();
    await expect(page.getByRole("heading", SIGNED_OUT)).toBeVisible();
    await page.goto(signInLink());
    await open(page, url);
  }

  // A page with a run under way would notice by itself that the session has ended.
  await expect(repositories.getByRole("listitem").filter(EXAMPLE)).toContainText("missed", RUN);
  await withNoSession(() => addRepository(page, gitRepository("too-late", SHIPPING)));
  await expect(repositories).not.toContainText("too-late");

  await page.getByRole("link", { name: "Python example", exact: true }).click();
  await button("Share").click();
  await expect(links).toHaveCount(1);
  for (const name of ["Make link", "Revoke"]) {
    await withNoSession(() => button(name).click());
    await button("Share options").click();
    await expect(links).toHaveCount(1);
  }

  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Python example", exact: true }).click();
  await expect(button("Remove")).toBeVisible();
  await withNoSession(() => button("Score again").click());
  await button("Remove").click();
  await withNoSession(() => button("Remove repository").click());
  await expect(page.getByRole("list", { name: "Runs" }).getByRole("link")).toHaveText(["Run 1"]);
});
