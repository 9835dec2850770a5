import { closeConnections, queueFirstExample } from "@proctor/platform";
import { serveGitHub } from "./github/serve-github.ts";
import { chooseSandbox } from "./sandboxes/choose-sandbox.ts";
import { readFleetSettings } from "./sandboxes/fleet-settings.ts";
import { requireServers } from "./steps/require-servers.ts";
import { serveSteps } from "./steps/serve-steps.ts";
import { readSettings } from "./steps/settings.ts";
import { listenForShutdown } from "./steps/shutdown.ts";
import { workerLog } from "./steps/worker-log.ts";

// A closed terminal must not keep the step in hand from being handed back.
process.stdout.on("error", () => {});

try {
  const { dataDir, allowUnsandboxed, ...logSettings } = readSettings(process.env);
  const fleet = readFleetSettings(process.env);
  const shutdown = listenForShutdown(fleet.drainSeconds);
  await requireServers();
  const log = workerLog(logSettings, (line) => process.stdout.write(line));
  const sandbox = await chooseSandbox(fleet, { dataDir, allowUnsandboxed });
  if (sandbox.status !== "sandboxed") {
    log.warn({ sandbox: sandbox.status, reason: sandbox.reason }, "This machine has no sandbox");
  }
  await queueFirstExample();
  const worker = { ...shutdown, sandbox, log, shardSeconds: fleet.shardSeconds };
  await Promise.all([serveSteps(worker), serveGitHub(worker)]);
} catch (error) {
  const cause = error instanceof Error ? error.message.trim() : String(error);
  console.error(`The worker cannot start. ${cause}`);
  process.exitCode = 1;
} finally {
  await closeConnections();
}
