import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, chmodSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, type Browser, type Page } from "@playwright/test";
import { startGitHub, type GitHub } from "@proctor/testkit";
import { query } from "./database.ts";
import { freePort, scratchPath } from "./settings.ts";
import { open } from "./steps.ts";

/** A product of its own, on empty data, that takes a stand-in for GitHub. */
export interface Hosted extends AsyncDisposable {
  url: string;
  dataDir: string;
  github: GitHub;
  /** What `npm start` printed for whoever runs the service. */
  operatorLink: string;
}

export async function startHosted(settings: Record<string, string> = {}): Promise<Hosted> {
  const github = await startGitHub({ maxPageSize: 2 });
  const port = await freePort();
  const dataDir = mkdtempSync(scratchPath("hosted-"));
  // Started by root, Postgres runs as another user, who has to pass through.
  chmodSync(dataDir, 0o755);
  const product = spawn(process.execPath, ["bin/start"], {
    cwd: join(import.meta.dirname, "../.."),
    env: {
      ...process.env,
      PORT: port,
      PROCTOR_DATA_DIR: dataDir,
      PROCTOR_GITHUB_URL: github.url,
      PROCTOR_GITHUB_ANONYMOUS: "1",
      ...settings,
    },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(product, "exit");
  const operatorLink = await new Promise<string>((resolve, reject) => {
    createInterface(product.stdout).on("line", (line) => {
      const link = /http:\S+\/sign-in\?secret=[\w-]+/.exec(line)?.[0];
      if (link) resolve(link);
    });
    void exited.then(() => reject(new Error("The product stopped before it was ready.")));
  });
  // The shared product covers the search that would follow the bundled example's score.
  query({ dataDir }, "UPDATE repositories SET automatic = false");
  return {
    url: `http://localhost:${port}`,
    dataDir,
    github,
    operatorLink,
    async [Symbol.asyncDispose]() {
      product.kill("SIGINT");
      await exited;
      await github.close();
    },
  };
}

export async function newVisitor(browser: Browser, { url }: Hosted): Promise<Page> {
  return (await browser.newContext({ baseURL: url })).newPage();
}

/** Starts on the sign-in page. */
export async function signInAs(page: Page, login: string): Promise<void> {
  await page.getByRole("button", { name: "Sign in with GitHub" }).click();
  await page.getByRole("button", { name: login, exact: true }).click();
  await expect(page).toHaveTitle(/Proctor$/);
}

/** Goes through the set-up page, and ends where the App can be installed. */
export async function createApp(page: Page, { operatorLink }: Hosted): Promise<void> {
  await page.goto(operatorLink);
  await open(page, "/setup");
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByRole("button", { name: "Go to GitHub" }).click();
  await page.getByRole("button", { name: "Create GitHub App" }).click();
  await expect(page.getByRole("heading", { name: "The App is ready" })).toBeVisible();
}

/** The repository team/shop, whose organization belongs to the user `owner`. */
export function addShop(
  { github }: Hosted,
  options: Pick<Parameters<Hosted["github"]["addRepository"]>[0], "private" | "files">,
): ReturnType<Hosted["github"]["addRepository"]> {
  github.addUser("owner");
  github.addOrganization("team", { owners: ["owner"] });
  return github.addRepository({ owner: "team", name: "shop", ...options });
}
