import {
  StaleAttemptError,
  abandonStep,
  claimStep,
  finishStep,
  releaseStep,
  type ClaimedStep,
  type StepJob,
  type StepNotes,
} from "@proctor/platform";
import type { Logger } from "pino";
import type { SandboxChoice } from "../sandboxes/sandboxes.ts";
import { outlastOutage } from "./outlast-outage.ts";
import { performStep } from "./perform-step.ts";

export interface WorkerContext {
  sandbox: SandboxChoice;
  /** The least planting that is worth a shard. */
  shardSeconds: number;
  /** Aborts when the worker is to take no more steps. */
  draining: AbortSignal;
  /** Aborts then or later, when the step in hand is to be handed back. */
  stopping: AbortSignal;
  log: Logger;
  onStep?: (ending: StepEnding, seconds: number) => void;
}

export type StepEnding = "succeeded" | "failed" | "dropped" | "interrupted" | "broke";

/** Takes one step from its claim to its end, or hands it back. Undefined for one that is not owed. */
export async function runStep(
  job: StepJob,
  worker: WorkerContext,
): Promise<StepEnding | undefined> {
  const step = worker.draining.aborted ? null : await claimStep(job);
  if (!step) return undefined;
  const { runId, stepId, number } = step.attempt;
  const log = worker.log.child({ runId, stepId, attempt: number });
  // Removing installed packages takes seconds, which neither a result nor a handing back waits for.
  const afterwards = new AsyncDisposableStack();
  try {
    return await attemptStep(step, { ...worker, log }, afterwards);
  } catch (error) {
    if (error instanceof StaleAttemptError) {
      log.info("Run dropped: it was cancelled, removed, postponed, out of minutes or taken over");
      return "dropped";
    }
    log.error({ err: error }, "Run could not be handed back, and is left to the sweeper");
    return "broke";
  } finally {
    await afterwards
      .disposeAsync()
      .catch((error: unknown) => log.warn({ err: error }, "Could not remove the run's files"));
  }
}

async function attemptStep(
  step: ClaimedStep,
  worker: WorkerContext,
  afterwards: AsyncDisposableStack,
): Promise<StepEnding> {
  const { log, stopping } = worker;
  log.info({ kind: step.kind, ...step.job.shard }, "Run started");
  try {
    const notes: StepNotes = {};
    const { outcome, seconds } = await performStep(step, worker, afterwards, notes);
    await outlastOutage(() => finishStep(step.attempt, outcome, seconds, notes), stopping);
    if (!("failure" in outcome)) {
      log.info({ seconds }, "Run succeeded");
      return "succeeded";
    }
    log.info({ failure: outcome.failure.kind, seconds }, "Run failed");
    return "failed";
  } catch (error) {
    if (error instanceof StaleAttemptError) throw error;
    if (stopping.aborted) {
      await releaseStep(step.attempt);
      log.info("Run interrupted, and queued to start again");
      return "interrupted";
    }
    log.error({ err: error }, "Run broke down");
    await abandonStep(step.attempt);
    return "broke";
  }
}
