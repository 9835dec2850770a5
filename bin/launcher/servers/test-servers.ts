import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Supervisor } from "../processes/supervisor.ts";
import { startPostgres } from "./postgres.ts";
import { startValkey } from "./valkey.ts";
import { installTestPython } from "../set-up/test-python.ts";

/** Tests must never reach the servers, data or services that `npm start` is set to use. */
const START_SETTING =
  /^(PROCTOR_(?!CHROMIUM$|MICROMAMBA_URL$)|STRIPE_|SENTRY_)|^(DATABASE_URL|REDIS_URL|PORT|DOCKER_HOST)$/;

export function forgetStartSettings(): void {
  for (const name of Object.keys(process.env))
    if (START_SETTING.test(name)) delete process.env[name];
}

/** Starts throwaway servers, and returns the settings by which Vitest's tests find them. */
export async function startTestServers(supervisor: Supervisor): Promise<NodeJS.ProcessEnv> {
  const folder = mkdtempSync(join(tmpdir(), "proctor-test-"));
  supervisor.onClose(() => rmSync(folder, { recursive: true, force: true }));
  return {
    TEST_PYTHON: await installTestPython(supervisor),
    TEST_DATABASE_URL: await startPostgres(supervisor, folder, { durable: false }),
    TEST_REDIS_URL: await startValkey(supervisor, folder),
  };
}
