import type { Failure } from "@proctor/core";
import {
  checkoutToken,
  fundCheck,
  readRegistries,
  readStepInputs,
  recordCommit,
  retryFetch,
  saveCheckSoFar,
  splitStep,
  type ClaimedStep,
  type StepNotes,
  type StepOutcome,
} from "@proctor/platform";
import { checkCommit } from "../checks/check-commit.ts";
import { type ScoreContext, scoreRepository } from "../execute/score-repository.ts";
import type { RunContext } from "../execute/with-checkout.ts";
import { openWorkspace } from "../execute/workspace.ts";
import { followUpOf } from "../follow-ups/follow-ups.ts";
import { runFollowUp } from "../follow-ups/run-follow-up.ts";
import { runRoomStep } from "../rooms/run-room-step.ts";
import { sandboxMeter } from "../sandboxes/sandbox-meter.ts";
import { keepAttempt } from "./keep-attempt.ts";
import { outlastOutage } from "./outlast-outage.ts";
import type { WorkerContext } from "./run-step.ts";

export async function performStep(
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
