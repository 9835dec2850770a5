import { closeConnections, queueFirstExample } from "@proctor/platform";
import { chooseLocalDriver } from "@proctor/sandbox";
import { serveGitHub } from "./github/serve-github.ts";
import { requireServers } from "./steps/require-servers.ts";
import { serveSteps } from "./steps/serve-steps.ts";
import { readSettings } from "./steps/settings.ts";
import { workerLog } from "./steps/worker-log.ts";

/** With Postgres or Redis away a step cannot be handed back. Its lease runs out instead. */
const SHUTDOWN_DEADLINE_MS = 8000;

// A closed terminal must not keep the step in hand from being handed back.
process.stdout.on("error", () => {});

const stopping = new AbortController();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => {
    stopping.abort();
    setTimeout(() => process.exit(1), SHUTDOWN_DEADLINE_MS).unref();
  });
}

try {
  const { dataDir, allowUnsandboxed, ...logSettings } = readSettings(process.env);
  await requireServers();
  const log = workerLog(logSettings, (line) => process.stdout.write(line));
  const sandbox = await chooseLocalDriver({ allowUnsandboxed });
  if (sandbox.status !== "sandboxed") {
    log.warn({ sandbox: sandbox.status, reason: sandbox.reason }, "This machine has no sandbox");
  }
  await queueFirstExample();
  const worker = { dataDir, sandbox, log, stopping: stopping.signal };
  await Promise.all([serveSteps(worker), serveGitHub(worker)]);
} catch (error) {
  const cause = error instanceof Error ? error.message.trim() : String(error);
  console.error(`The worker cannot start. ${cause}`);
  process.exitCode = 1;
} finally {
  await closeConnections();
}
