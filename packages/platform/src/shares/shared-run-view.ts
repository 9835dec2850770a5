import { type Failure, type FailureKind, PHASE_NAMES, type Progress } from "@proctor/core";
import type { Disclosure } from "../reports/disclosure.ts";
import type { Run, RunView } from "../runs/run.ts";

const CAUSES: Record<FailureKind, string> = {
  "bad-usage": "The run was started with settings that cannot be used.",
  "bad-config": "The repository's proctor.yaml cannot be used.",
  "no-tests": "No tests were found.",
  "no-source": "No source was found to score.",
  "red-baseline": "The tests fail before any fault is planted.",
  "endless-test": "A test did not end.",
  "runner-missing": "The test runner is not installed.",
  "code-never-loaded": "The tests never load the code.",
  "checkout-failed": "The repository could not be checked out.",
  "install-failed": "The dependencies could not be installed.",
  "registry-refused": "The dependencies could not be installed.",
  "setup-failed": "The set-up for the tests failed.",
  "sandbox-unavailable": "No sandbox was available.",
  "limit-reached": "The run reached a limit.",
  "plan-limit": "The run reached a limit.",
  "no-model": "No model was set up.",
  "model-refused": "A model could not be used.",
  "model-unavailable": "A model could not be used.",
  "model-reply": "A model could not be used.",
  "model-budget": "The run reached a limit.",
  "no-room-judged": "No room was judged.",
  internal: "Proctor broke down during this run.",
};

/** These are about the project's code. The rest tell of the owner's machine, hosts and accounts. */
const SHARED_WITH_SOURCE = new Set<FailureKind>([
  "bad-config",
  "no-tests",
  "no-source",
  "red-baseline",
  "endless-test",
  "code-never-loaded",
]);

/** The list of what a link may show of a run. A field added to `Run` stays private until named. */
export function sharedRunView(run: Run, disclosure: Disclosure): RunView {
  const { commit, progress, failure } = run;
  return {
    number: run.number,
    repositoryName: run.repositoryName,
    status: run.status,
    progress: progress && sharedProgress(progress),
    commit: commit && {
      sha: commit.sha,
      branch: commit.branch,
      subject: disclosure.message(commit.subject),
      committedAt: commit.committedAt,
    },
    tally: run.tally,
    failure: failure && sharedFailure(failure, disclosure),
    createdAt: run.createdAt,
    startedAt: run.startedAt,
    finishedAt: run.finishedAt,
  };
}

function sharedProgress({ type, phase, faults }: Progress): Progress {
  return { type, phase, message: PHASE_NAMES[phase], ...(faults && { faults }) };
}

export function sharedFailure(failure: Failure, disclosure: Disclosure): Failure {
  const { kind } = failure;
  if (!disclosure.includeSource || !SHARED_WITH_SOURCE.has(kind)) {
    const advice = "Ask whoever shared this link for the details.";
    return { kind, message: CAUSES[kind], details: [], advice };
  }
  const show = (text: string): string => disclosure.message(text) ?? "";
  return {
    kind,
    message: show(failure.message),
    details: failure.details.map(show),
    advice: show(failure.advice),
    ...(failure.log !== undefined && { log: show(failure.log) }),
  };
}
