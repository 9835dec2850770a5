import { spawn, spawnSync } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, test, type Page } from "@playwright/test";
import { startGitHub } from "@proctor/testkit";
import { encode } from "next-auth/jwt";
import { Supervisor } from "../bin/launcher/processes/supervisor.ts";
import { startPostgres } from "../bin/launcher/servers/postgres.ts";
import { startValkey } from "../bin/launcher/servers/valkey.ts";
import { allActions, callAction } from "./product/entrances.ts";
import { freePort, listenOnLoopback, scratchPath } from "./product/settings.ts";
import { expectAccessible, open } from "./product/steps.ts";

const ROOT = join(import.meta.dirname, "..");
const random = (): string => randomBytes(32).toString("hex");
const supervisor = new Supervisor();
const logLines: string[] = [];
const envelopes: string[] = [];

let env: Awaited<ReturnType<typeof startServers>>;
let page: Page;

async function startServers() {
  const folder = scratchPath("production");
  mkdirSync(folder);
  // Started by root, Postgres runs as another user, who has to pass through.
  chmodSync(folder, 0o755);
  const github = await startGitHub();
  const sentry = createServer((request, response) => {
    void text(request).then((body) => response.end(String(envelopes.push(body))));
  });
  supervisor.onClose(() => github.close());
  supervisor.onClose(() => sentry.close().closeAllConnections());
  const PORT = await freePort();
  return {
    PATH: process.env.PATH,
    NEXT_TELEMETRY_DISABLED: "1",
    PORT,
    PROCTOR_ENV: "production",
    PROCTOR_URL: `http://localhost:${PORT}`,
    PROCTOR_GITHUB_URL: github.url,
    PROCTOR_MONITOR_PORT: await freePort(),
    PROCTOR_ENCRYPTION_KEY: random(),
    PROCTOR_SETUP_SECRET: random(),
    AUTH_SECRET: random(),
    DATABASE_URL: await startPostgres(supervisor, folder, { durable: false }),
    REDIS_URL: await startValkey(supervisor, folder),
    SENTRY_DSN: `http://key@127.0.0.1:${await listenOnLoopback(sentry)}/1`,
  };
}

/** The web app alone, as its image starts it. */
function startWeb(settings: NodeJS.ProcessEnv) {
  return spawn("next", ["start", "--hostname", "127.0.0.1"], {
    cwd: join(ROOT, "apps/web"),
    env: { ...env, ...settings },
    stdio: ["ignore", "ignore", "pipe"],
  });
}

function sql(statement: string): string {
  return spawnSync("psql", [env.DATABASE_URL, "-Atc", statement], {
    encoding: "utf8",
  }).stdout.trim();
}

test.describe.configure({ mode: "serial" });
test.beforeAll(async ({ browser }) => {
  env = await startServers();
  const migrate = ["node", join(ROOT, "packages/db/src/migrate/main.ts")];
  await Promise.all(
    ["wait", "deploy"].map((command) => supervisor.run(command, [...migrate, command], { env })),
  );
  const web = startWeb({});
  const exited = once(web, "exit");
  supervisor.onClose(() => web.kill("SIGKILL") && exited);
  createInterface(web.stderr).on("line", (line) => logLines.push(line));
  page = await (await browser.newContext({ baseURL: env.PROCTOR_URL })).newPage();
  await expect(async () => expect(await page.request.get("/api/ready")).toBeOK()).toPass();
});
test.afterAll(() => supervisor.close());

test("local sign-in or a weak secret stops the start, with one line", async () => {
  const wrong = { PORT: await freePort(), PROCTOR_LOCAL_SECRET: random(), AUTH_SECRET: "hunter2" };
  const web = startWeb(wrong);
  expect(await Promise.all([once(web, "exit"), text(web.stderr)])).toEqual([
    [1, null],
    "The web app cannot start. PROCTOR_LOCAL_SECRET must not be set: production has no local " +
      "sign-in. AUTH_SECRET must be 32 random characters or more.\n",
  ]);
});

test("it is ready with no worker, and its metrics are on their own port alone", async () => {
  expect((await page.request.get("/api/health")).status()).toBe(503);
  expect((await page.request.post("/api/github/webhook")).status()).toBe(401);
  const metrics = await fetch(`http://127.0.0.1:${env.PROCTOR_MONITOR_PORT}/metrics`);
  expect(await metrics.text()).toContain('proctor_webhook_seconds_count{outcome="unsigned"} 1');
  expect((await page.request.get("/metrics")).status()).toBe(404);
});

test("a local session from before production is no session", async () => {
  const salt = "proctor.session-token";
  const session = await encode({ token: { sub: "local" }, secret: env.AUTH_SECRET, salt });
  const headers = { Cookie: `${salt}=${session}` };
  const response = await page.request.get("/setup", { headers, maxRedirects: 0 });
  expect(response.headers().location).toBe("/sign-in?next=%2Fsetup");
});

test("the set-up secret opens set-up alone, and only until there is an App", async () => {
  const give = async (secret: string): Promise<void> => {
    await page.getByLabel("Set-up secret").fill(secret);
    await page.getByRole("button", { name: "Open set-up" }).click();
  };
  await open(page, "/");
  await page.getByRole("link", { name: "Create the GitHub App" }).click();
  await give(env.AUTH_SECRET);
  await expect(page.getByText("That is not the secret.")).toBeVisible();
  await expectAccessible(page);
  await give(` ${env.PROCTOR_SETUP_SECRET} `);
  await page.getByRole("button", { name: "Continue" }).click();
  expect((await page.request.get("/installed")).url()).toContain("/sign-in");
  await page.getByRole("button", { name: "Go to GitHub" }).click();
  await page.getByRole("button", { name: "Create GitHub App" }).click();
  await expect(page.getByRole("heading", { name: "The App is ready" })).toBeVisible();
  expect(sql("SELECT count(*) FROM organizations")).toBe("0");

  await page.context().clearCookies();
  const id = String(allActions().get("openSetUpAction"));
  const fields = { secret: env.PROCTOR_SETUP_SECRET };
  const again = await callAction(page, { path: "/sign-in", id, fields });
  expect(await again.text()).toContain("already has an App");
  await open(page, "/setup");
  await expect(page.getByRole("main")).not.toContainText("npm start");
  await page.getByRole("button", { name: "Sign in with GitHub" }).click();
  await expect(page).toHaveURL(/\/login\/oauth\/authorize/);
  const callback = new URL(page.url()).searchParams.get("redirect_uri");
  expect(callback).toBe(`${env.PROCTOR_URL}/api/auth/callback/github`);
});

test("a failed request is logged as JSON and sent to Sentry, with its run and no secret", async () => {
  sql("DROP FUNCTION organization_of_run, organization_of_share");
  const [runId, token, asked, cookie] = [randomUUID(), random().slice(0, 48), random(), random()];
  for (const path of [`/runs/${runId}/report.json`, `/share/${token}`]) {
    const response = await page.request.get(`${path}?q=${asked}`, {
      headers: { Cookie: `a=${cookie}` },
    });
    expect(response.status()).toBe(500);
  }
  await expect.poll(() => envelopes.join("")).toContain('"route":"/share/[token]"');
  expect(envelopes.join("")).toContain(`"run_id":"${runId}"`);
  expect(logLines.map((line) => JSON.parse(line)).filter((line) => !line.route)).toEqual([]);
  expect(logLines.join("")).toContain(`"runId":"${runId}"`);
  const told = [...logLines, ...envelopes].join("");
  expect([token, asked, cookie].filter((secret) => told.includes(secret))).toEqual([]);
});
