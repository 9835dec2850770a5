import type { Failure } from "@proctor/core";
import {
  StaleAttemptError,
  abandonStep,
  checkoutToken,
  claimStep,
  finishStep,
  fundCheck,
  readRegistries,
  readStepInputs,
  recordCommit,
  releaseStep,
  retryFetch,
  saveCheckSoFar,
  splitStep,
  type ClaimedStep,
  type StepJob,
  type StepNotes,
  type StepOutcome,
} from "@proctor/platform";
import type { Logger } from "pino";
import { checkCommit } from "../checks/check-commit.ts";
import { type ScoreContext, scoreRepository } from "../execute/score-repository.ts";
import type { RunContext } from "../execute/with-checkout.ts";
import { openWorkspace } from "../execute/workspace.ts";
import { followUpOf } from "../follow-ups/follow-ups.ts";
import { runFollowUp } from "../follow-ups/run-follow-up.ts";
import { runRoomStep } from "../rooms/run-room-step.ts";
import { sandboxMeter } from "../sandboxes/sandbox-meter.ts";
import type { SandboxChoice } from "../sandboxes/sandboxes.ts";
import { keepAttempt } from "./keep-attempt.ts";
import { outlastOutage } from "./outlast-outage.ts";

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
    const { outcome, seconds } = await perform(step, worker, afterwards, notes);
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

async function perform(
  { attempt, kind, job, followUp }: ClaimedStep,
  { sandbox, shardSeconds, stopping, log }: WorkerContext,
  afterwards: AsyncDisposableStack,
  notes: StepNotes,
): Promise<{ outcome: StepOutcome; seconds: number }> {
  if (sandbox.status === "unavailable") {
    return { outcome: { failure: noSandbox(sandbox.reason) }, seconds: 0 };
  }
  const { driver, seconds, countThroughout } = sandboxMeter(sandbox.sandboxes.driver);
  await using kept = keepAttempt(attempt, seconds, log);
  const workspace = afterwards.use(await openWorkspace(sandbox.sandboxes));
  const signal = AbortSignal.any([stopping, kept.lost]);
  const setting = { ...sandbox.sandboxes, driver, workspace, signal };
  const context: RunContext = {
    onProgress: kept.report,
    onNotes: (more) => Object.assign(notes, more),
    readRegistries: () => outlastOutage(() => readRegistries(attempt), signal),
    getToken: job.onGitHub && (() => outlastOutage(() => checkoutToken(attempt), signal)),
    onFetchFailure: job.onGitHub && (() => retryFetch(attempt)),
    readInputs: (scorer) => outlastOutage(() => readStepInputs(attempt, scorer), signal),
  };
  const onCheckout: ScoreContext["onCheckout"] = (commit) =>
    outlastOutage(() => recordCommit(attempt, commit), signal);
  function run(): Promise<StepOutcome> {
    if (kind === "room" || kind === "fix") {
      const more = { countThroughout, isSandboxed: sandbox.status === "sandboxed" };
      return runRoomStep({ attempt, job, kind, input: followUp?.input }, setting, {
        ...context,
        ...more,
      });
    }
    if (followUp) {
      const step = { attempt, job, ...followUp };
      return runFollowUp(followUpOf(followUp.kind), step, setting, { ...context, countThroughout });
    }
    if (kind === "check") {
      return checkCommit(job, setting, {
        ...context,
        onCheckout,
        saveSoFar: (result) => outlastOutage(() => saveCheckSoFar(attempt, result), signal),
        fund: () => outlastOutage(() => fundCheck(attempt), signal),
      });
    }
    return scoreRepository(job, setting, {
      ...context,
      shardSeconds,
      onCheckout,
      split: (wanted) => outlastOutage(() => splitStep(attempt, wanted), signal),
    });
  }
  const outcome = await run().catch((error: unknown) => {
    throw signal.aborted ? signal.reason : error;
  });
  const advised = (failure: Failure): Failure =>
    sandbox.status === "sandboxed" ? withSandboxAdvice(failure) : failure;
  if ("report" in outcome) {
    for (const project of outcome.report.proctor.projects ?? [])
      project.failure &&= advised(project.failure);
    return { outcome, seconds: seconds() };
  }
  // A command that died of the same Ctrl-C as the worker is no failure of the repository's.
  signal.throwIfAborted();
  if (!("failure" in outcome)) return { outcome, seconds: seconds() };
  return { outcome: { failure: advised(outcome.failure) }, seconds: seconds() };
}

/** The sandbox is the usual reason why tests that pass at home fail or hang here. */
function withSandboxAdvice(failure: Failure): Failure {
  if (failure.kind !== "red-baseline" && failure.kind !== "endless-test") return failure;
  const difference =
    "If they pass on your machine: here they have only the committed files, " +
    "the repository's test variables and no network. " +
    "`services:` and `setup:` in proctor.yaml give them a database and generated files.";
  return { ...failure, advice: `${failure.advice}\n${difference}` };
}

function noSandbox(reason: string): Failure {
  return {
    kind: "sandbox-unavailable",
    message: "This machine has no sandbox to run the repository's code in.",
    details: [reason],
    advice:
      "If you trust the repository, start Proctor with PROCTOR_ALLOW_UNSANDBOXED=1, " +
      "and its code will run with your user's full access.",
  };
}
