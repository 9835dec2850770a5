import type { Failure } from "@proctor/core";
import {
  StaleAttemptError,
  abandonStep,
  checkoutToken,
  claimStep,
  finishStep,
  recordCommit,
  releaseStep,
  type ClaimedStep,
  type StepJob,
  type StepOutcome,
} from "@proctor/platform";
import type { LocalDriverChoice } from "@proctor/sandbox";
import type { Logger } from "pino";
import { scoreRepository } from "../execute/score-repository.ts";
import { type Workspace, openWorkspace } from "../execute/workspace.ts";
import { keepAttempt } from "./keep-attempt.ts";

export interface WorkerContext {
  dataDir: string;
  sandbox: LocalDriverChoice;
  /** Aborts when the worker is shutting down. */
  stopping: AbortSignal;
  log: Logger;
}

/** Takes one step from its claim to its end, or hands it back. */
export async function runStep(job: StepJob, worker: WorkerContext): Promise<void> {
  const step = worker.stopping.aborted ? null : await claimStep(job);
  if (!step) return;
  const { runId, stepId, number } = step.attempt;
  const log = worker.log.child({ runId, stepId, attempt: number });
  // Removing installed packages takes seconds, which neither a result nor a handing back waits for.
  const afterwards = new AsyncDisposableStack();
  try {
    await attemptStep(step, { ...worker, log }, afterwards);
  } catch (error) {
    if (error instanceof StaleAttemptError)
      log.info("Run dropped: it was cancelled, removed, postponed or taken over");
    else log.error({ err: error }, "Run could not be handed back, and is left to the sweeper");
  }
  await afterwards
    .disposeAsync()
    .catch((error: unknown) => log.warn({ err: error }, "Could not remove the run's files"));
}

async function attemptStep(
  step: ClaimedStep,
  worker: WorkerContext,
  afterwards: AsyncDisposableStack,
): Promise<void> {
  const { log, stopping } = worker;
  log.info("Run started");
  try {
    const workspace = afterwards.use(await openWorkspace(worker.dataDir));
    const outcome = await score(step, worker, workspace);
    await finishStep(step.attempt, outcome);
    if ("failure" in outcome) log.info({ failure: outcome.failure.kind }, "Run failed");
    else log.info("Run succeeded");
  } catch (error) {
    if (error instanceof StaleAttemptError) throw error;
    if (stopping.aborted) {
      await releaseStep(step.attempt);
      log.info("Run interrupted, and queued to start again");
    } else {
      log.error({ err: error }, "Run broke down");
      await abandonStep(step.attempt);
    }
  }
}

async function score(
  { attempt, job }: ClaimedStep,
  worker: WorkerContext,
  workspace: Workspace,
): Promise<StepOutcome> {
  const { sandbox, dataDir } = worker;
  if (sandbox.status === "unavailable") return { failure: noSandbox(sandbox.reason) };

  await using kept = keepAttempt(attempt, worker.log);
  const signal = AbortSignal.any([worker.stopping, kept.lost]);
  const outcome = await scoreRepository(job, {
    dataDir,
    workspace,
    sandbox: sandbox.driver,
    signal,
    onProgress: kept.report,
    getToken: job.onGitHub && (() => checkoutToken(attempt)),
    onCheckout: (commit) => recordCommit(attempt, commit),
  }).catch((error: unknown) => {
    throw signal.aborted ? signal.reason : error;
  });
  // A command that died of the same Ctrl-C as the worker is no failure of the repository's.
  if ("failure" in outcome) signal.throwIfAborted();
  if ("report" in outcome || sandbox.status !== "sandboxed") return outcome;
  return { failure: withSandboxAdvice(outcome.failure) };
}

/** The sandbox is the usual reason why tests that pass at home fail or hang here. */
function withSandboxAdvice(failure: Failure): Failure {
  if (failure.kind !== "red-baseline" && failure.kind !== "endless-test") return failure;
  const difference =
    "If they pass on your machine: here they have only the committed files, " +
    "and no network, running services or environment variables of yours.";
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
