import { randomUUID } from "node:crypto";
import {
  HEARTBEAT_SECONDS,
  consumeSteps,
  publishHeartbeat,
  removeHeartbeat,
  sweepSteps,
} from "@proctor/platform";
import { repeat } from "./repeat.ts";
import { runStep, type WorkerContext } from "./run-step.ts";

const HEARTBEAT_PAUSE_MS = (HEARTBEAT_SECONDS * 1000) / 5;
const SWEEP_PAUSE_MS = 5000;

/** Runs steps until the worker is stopping, and returns once the one in hand is handed back. */
export async function serveSteps(worker: WorkerContext): Promise<void> {
  const { log, stopping: signal } = worker;
  const workerId = randomUUID();
  const warn = (message: string) => (error: unknown) => log.warn({ err: error }, message);

  let inHand = Promise.resolve();
  const consumer = consumeSteps(
    (job) => (inHand = runStep(job, worker).catch(warn("Could not claim a step"))),
    // Losing Redis is reported at every reconnection; the heartbeat says it at a readable rate.
    (error) => log.debug({ err: error }, "The queue reported an error"),
  );
  await Promise.all([
    repeat(() => publishHeartbeat(workerId, worker.sandbox), {
      pauseMs: HEARTBEAT_PAUSE_MS,
      signal,
      onError: warn("Could not reach Redis"),
    }),
    repeat(sweepSteps, { pauseMs: SWEEP_PAUSE_MS, signal, onError: warn("Could not sweep") }),
  ]);
  await Promise.allSettled([consumer.close(), inHand, removeHeartbeat(workerId)]);
}
