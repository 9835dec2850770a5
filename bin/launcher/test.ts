import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SetUpError, progress } from "../bootstrap/messages.mjs";
import { staticChecks } from "./checks/static-checks.ts";
import { launch } from "./processes/launch.ts";
import type { Supervisor } from "./processes/supervisor.ts";
import { startPostgres } from "./servers/postgres.ts";
import { startValkey } from "./servers/valkey.ts";
import { installBrowser } from "./set-up/browser.ts";
import { build } from "./set-up/build.ts";
import { installTestPython } from "./set-up/test-python.ts";

/** Runs one part of the suite and returns the names of what failed in it. */
type Part = (supervisor: Supervisor, args: string[]) => Promise<string[]>;

const PARTS: Record<string, Part> = { static: runStatic, unit: runUnit, e2e: runBrowser };

/** Tests must never reach the servers or data that `npm start` is set to use. */
const START_SETTINGS = [
  "DATABASE_URL",
  "REDIS_URL",
  "PORT",
  "PROCTOR_DATA_DIR",
  "PROCTOR_URL",
  "PROCTOR_GITHUB_URL",
  "PROCTOR_GITHUB_API_URL",
  "PROCTOR_GITHUB_ANONYMOUS",
  "PROCTOR_ENCRYPTION_KEY",
  "PROCTOR_ALLOW_UNSANDBOXED",
  "PROCTOR_LOG_FORMAT",
  "PROCTOR_LOG_LEVEL",
];

await launch(async (supervisor) => {
  const [chosen, ...args] = process.argv.slice(2);
  const parts = Object.entries(PARTS).filter(([name]) => chosen === undefined || name === chosen);
  if (parts.length === 0) {
    throw new SetUpError(
      "Usage: npm test [-- static | unit [VITEST ARGS] | e2e [PLAYWRIGHT ARGS]]",
    );
  }
  for (const setting of START_SETTINGS) delete process.env[setting];

  // Only the browser tests need the web app, which is most of the build.
  await build(supervisor, chosen === undefined || chosen === "e2e" ? [] : ["!@proctor/web"]);
  const failed: string[] = [];
  for (const [, part] of parts) failed.push(...(await part(supervisor, args)));
  progress(failed.length === 0 ? "All checks passed" : `Failed: ${failed.join(", ")}`);
  return failed.length === 0 ? 0 : 1;
});

async function runStatic(supervisor: Supervisor): Promise<string[]> {
  const failed: string[] = [];
  for (const [name, argv] of staticChecks(await installTestPython(supervisor))) {
    failed.push(...(await check(supervisor, name, argv)));
  }
  return failed;
}

async function runUnit(supervisor: Supervisor, args: string[]): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), "proctor-test-"));
  supervisor.onClose(() => rmSync(folder, { recursive: true, force: true }));
  return check(supervisor, "unit and integration tests", ["vitest", "run", ...args], {
    TEST_PYTHON: await installTestPython(supervisor),
    TEST_DATABASE_URL: await startPostgres(supervisor, folder, { durable: false }),
    TEST_REDIS_URL: await startValkey(supervisor, folder),
  });
}

async function runBrowser(supervisor: Supervisor, args: string[]): Promise<string[]> {
  const playwright = ["playwright", "test", "--config", "e2e/playwright.config.ts", ...args];
  return check(supervisor, "browser tests", playwright, {
    PROCTOR_CHROMIUM: await installBrowser(supervisor),
  });
}

async function check(
  supervisor: Supervisor,
  name: string,
  argv: string[],
  settings: NodeJS.ProcessEnv = {},
): Promise<string[]> {
  progress(`Checking: ${name}`);
  const env = { ...process.env, ...settings };
  // Playwright stops the servers that it started on SIGINT, but not on SIGTERM.
  const { code } = await supervisor.attempt(argv, { env, output: "shown", stopSignal: "INT" });
  return code === 0 ? [] : [name];
}
