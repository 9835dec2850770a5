import { type Failure, type Progress, RunFailure, type Shard, cacheOwner } from "@proctor/core";
import type { PrivateRegistry, StepInputs, StepNotes, StepOutcome } from "@proctor/platform";
import { absentContent } from "../checkout/absent-content.ts";
import { type CheckedOutCommit, type Wanted, checkOut } from "../checkout/check-out.ts";
import { FetchFailure } from "../checkout/git.ts";
import { prepare } from "../prepare/prepare.ts";
import { tokenVariables } from "../prepare/registries/registry-settings.ts";
import { type DiskWatch, explainByDenials, watchDisk } from "./denials.ts";
import { type Background, explainFailure, explainProjects } from "./explain-failures.ts";
import { RUN_LIMITS } from "./limits.ts";
import { maskOf, maskReport, maskVerdicts } from "./mask-variables.ts";
import { phaseClock } from "./phase-clock.ts";
import type { SandboxSetting } from "./project-sandbox.ts";
import { type Splitting, scoreOrSplit } from "./split-when-long.ts";
import { stageScorer } from "./stage-scorer.ts";
import { surveyCheckout } from "./survey-checkout.ts";

export interface ScoreJob extends Wanted {
  repositoryId: string;
  defaultBranch?: string;
  shard?: Shard;
  draft?: string;
  firstLook?: true;
}

export interface ScoreContext extends Omit<Splitting, "beganAt"> {
  onProgress: (progress: Progress) => void;
  /** Later notes replace earlier ones of the same name. */
  onNotes: (notes: StepNotes) => void;
  /** For a source that needs a token. */
  getToken?: (() => Promise<string>) | undefined;
  /** Called when that source could not be fetched. It throws if the step is to be tried again. */
  onFetchFailure?: (() => Promise<void>) | undefined;
  onCheckout: (commit: CheckedOutCommit) => Promise<void>;
  readRegistries: () => Promise<PrivateRegistry[] | "withheld">;
  readInputs: (scorer: string) => Promise<StepInputs>;
}

const NO_ROOM: Failure = {
  kind: "limit-reached",
  message: "No room was left for the next step.",
  details: [],
  advice: "",
};

/** Checks out, installs and scores. Throws only on abort, or for a fault of Proctor's own. */
export async function scoreRepository(
  job: ScoreJob,
  setting: SandboxSetting,
  context: ScoreContext,
): Promise<StepOutcome> {
  const beganAt = performance.now();
  const clock = phaseClock();
  const background: Background = { failedInstalls: [], absent: [], mask: (text) => text };
  function onProgress(progress: Progress): void {
    clock.enter(progress.phase);
    context.onProgress({ ...progress, message: background.mask(progress.message) });
  }
  using disk = watchDisk(setting);
  try {
    onProgress({ type: "progress", phase: "checkout", message: "Fetching the repository" });
    const commit = await fetchCommit(job, setting, context, disk);
    await context.onCheckout(commit);
    return await scoreCommit(job, commit, setting, { ...context, onProgress, beganAt }, background);
  } catch (error) {
    if (error instanceof RunFailure) return { failure: explainFailure(error.failure, background) };
    // The worker's own writes to a workspace fail too, once an install has filled it.
    const diskBytes = await disk.filledBytes();
    if ((error as NodeJS.ErrnoException).code !== "ENOSPC" || !diskBytes) throw error;
    return { failure: explainByDenials(NO_ROOM, { diskBytes }) };
  } finally {
    context.onNotes({ timings: clock.read() });
  }
}

/** Fills in the background as it learns. */
async function scoreCommit(
  job: ScoreJob,
  { sha, branch, change, changedPaths: changed, churn }: CheckedOutCommit,
  setting: SandboxSetting,
  context: ScoreContext & Splitting,
  background: Background,
): Promise<StepOutcome> {
  const { onProgress, onNotes } = context;
  const { draft, shard, firstLook = false } = job;
  const limits = RUN_LIMITS;
  onNotes({ wasFirstLook: firstLook, ...(churn && { churn }) });
  const survey = await surveyCheckout(
    setting.workspace.checkout,
    { draft, changed },
    (detection) => {
      if (!change) onNotes({ detection });
    },
  );
  if (survey.report) return { report: survey.report };
  background.absent = absentContent(survey.files);
  const unsetTokens = tokenVariables(survey.tokenNames, "");

  const registries = await context.readRegistries();
  // An earlier commit of a change that can be blocked could have doctored a cache of its own.
  const origin = draft === undefined ? "" : "trial";
  const owner = change?.blocks ? undefined : cacheOwner({ ...job, branch, origin });
  const owners = { repositoryId: job.repositoryId, owner, defaultBranch: job.defaultBranch };
  const { runtimes, failedInstalls } = await prepare(setting, survey, {
    commit: sha,
    owners,
    registries,
    limits: limits.prepare,
    onProgress,
  });
  background.failedInstalls = failedInstalls;

  const scorer = await stageScorer(setting.dataDir);
  const { variables, conditions, verdictLines } = await context.readInputs(
    JSON.stringify([scorer.digest, setting.containers?.imageId, runtimes.node?.target]),
  );
  const mask = (background.mask = maskOf(Object.values(variables)));
  const { report, verdictLines: lines } = await scoreOrSplit(
    { ...setting, runtimes },
    {
      scorer,
      limits,
      onProgress,
      change,
      shard,
      firstLook,
      variables: { ...unsetTokens, ...variables },
      verdictLines,
    },
    context,
  );
  return {
    report: explainProjects(maskReport(report, mask), background),
    verdicts: lines === undefined ? undefined : { conditions, lines: maskVerdicts(lines, mask) },
  };
}

async function fetchCommit(
  job: ScoreJob,
  setting: SandboxSetting,
  { getToken, onFetchFailure }: ScoreContext,
  disk: DiskWatch,
): Promise<CheckedOutCommit> {
  const { workspace, signal } = setting;
  const token = await getToken?.();
  try {
    return await checkOut({ ...job, token }, workspace.checkout, {
      limits: RUN_LIMITS.checkout,
      signal,
    });
  } catch (error) {
    if (!(error instanceof RunFailure)) throw error;
    const failure: Failure = explainByDenials(error.failure, {
      diskBytes: await disk.filledBytes(),
    });
    if (error instanceof FetchFailure && failure.kind === "checkout-failed")
      await onFetchFailure?.();
    throw new RunFailure(failure);
  }
}
