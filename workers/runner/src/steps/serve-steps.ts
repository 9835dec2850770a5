import { randomUUID } from "node:crypto";
import {
  HEARTBEAT_SECONDS,
  consumeSteps,
  inTurn,
  publishHeartbeat,
  removeHeartbeat,
  sweepConductors,
  sweepSteps,
  type StepJob,
} from "@proctor/platform";
import { reapOrphans } from "../sandboxes/reap-orphans.ts";
import { repeat } from "./repeat.ts";
import { runStep, type WorkerContext } from "./run-step.ts";

const HEARTBEAT_PAUSE_MS = (HEARTBEAT_SECONDS * 1000) / 5;
const SWEEP_PAUSE_MS = 5000;
const REAP_PAUSE_MS = 60_000;

/** Runs steps until the worker is draining, and returns once the one in hand is done or handed back. */
export async function serveSteps(worker: WorkerContext): Promise<void> {
  const { log, sandbox, draining: signal } = worker;
  const workerId = randomUUID();
  const warn = (message: string) => (error: unknown) => log.warn({ err: error }, message);

  async function take(job: StepJob): Promise<void> {
    const began = performance.now();
    const ending = await runStep(job, worker);
    if (ending) worker.onStep?.(ending, (performance.now() - began) / 1000);
  }

  let inHand = Promise.resolve();
  const consumer = consumeSteps(
    (job) => (inHand = take(job).catch(warn("Could not claim a step"))),
    // Losing Redis is reported at every reconnection; the heartbeat says it at a readable rate.
    (error) => log.debug({ err: error }, "The queue reported an error"),
  );
  const reap = async (): Promise<void> => {
    if ("sandboxes" in sandbox) await reapOrphans(sandbox.sandboxes);
  };
  await Promise.all([
    repeat(() => publishHeartbeat(workerId, sandbox), {
      pauseMs: HEARTBEAT_PAUSE_MS,
      signal,
      onError: warn("Could not reach Redis"),
    }),
    repeat(() => inTurn("steps", SWEEP_PAUSE_MS, sweepSteps), {
      pauseMs: SWEEP_PAUSE_MS,
      signal,
      onError: warn("Could not sweep"),
    }),
    repeat(() => inTurn("conductors", SWEEP_PAUSE_MS, sweepConductors), {
      pauseMs: SWEEP_PAUSE_MS,
      signal,
      onError: warn("Could not start the rooms that are due"),
    }),
    repeat(reap, { pauseMs: REAP_PAUSE_MS, signal, onError: warn("Could not clear up") }),
  ]);
  await Promise.allSettled([consumer.close(), inHand, removeHeartbeat(workerId)]);
}
