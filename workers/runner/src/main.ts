import {
  type Operations,
  closeConnections,
  observeStep,
  queueFirstExample,
  startOperations,
} from "@proctor/platform";
import { serveGitHub } from "./github/serve-github.ts";
import { chooseSandbox } from "./sandboxes/choose-sandbox.ts";
import { readFleetSettings } from "./sandboxes/fleet-settings.ts";
import { serveSlack } from "./slack/serve-slack.ts";
import { requireServers } from "./steps/require-servers.ts";
import { serveSteps } from "./steps/serve-steps.ts";
import { listenForShutdown } from "./steps/shutdown.ts";

// A closed terminal must not keep the step in hand from being handed back.
process.stdout.on("error", () => {});

try {
  await work();
} catch (error) {
  const cause = error instanceof Error ? error.message.trim() : String(error);
  console.error(`The worker cannot start. ${cause}`);
  process.exitCode = 1;
} finally {
  await closeConnections();
}

async function work(): Promise<void> {
  const fleet = readFleetSettings(process.env);
  const shutdown = listenForShutdown(fleet.drainSeconds);
  let hasStarted = false;
  const operations = await startOperations("worker", {
    write: (line) => process.stdout.write(line),
    isServing: () => hasStarted && !shutdown.draining.aborted,
  });
  const { settings, log } = operations;
  const crash = (error: unknown): void => reportCrash(operations, error);
  process.on("uncaughtException", crash);
  await requireServers();
  const sandbox = await chooseSandbox(fleet, settings);
  if (sandbox.status !== "sandboxed") {
    log.warn({ sandbox: sandbox.status, reason: sandbox.reason }, "This machine has no sandbox");
  }
  await queueFirstExample();
  hasStarted = true;
  const { shardSeconds } = fleet;
  const worker = { ...shutdown, sandbox, log, shardSeconds, onStep: observeStep };
  const services = [serveSteps(worker), serveGitHub(worker), serveSlack(worker, fleet.slackHosts)];
  await Promise.all(services).catch(crash);
  await operations.close();
}

/** Node would print the whole error, unscrubbed, and tell nobody. The step's lease runs out. */
function reportCrash({ log, close }: Operations, error: unknown): void {
  log.fatal({ err: error }, "The worker crashed");
  void close().finally(() => process.exit(1));
}
