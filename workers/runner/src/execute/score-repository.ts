import { type Failure, type Progress, RunFailure, type Shard, cacheOwner } from "@proctor/core";
import type { StepInputs, StepOutcome } from "@proctor/platform";
import { type CheckedOutCommit, type Wanted, checkOut } from "../checkout/check-out.ts";
import { FetchFailure } from "../checkout/git.ts";
import { prepare } from "../prepare/prepare.ts";
import { type DiskWatch, explainByDenials, watchDisk } from "./denials.ts";
import { RUN_LIMITS } from "./limits.ts";
import { type Mask, maskFailure, maskOf, maskReport, maskVerdicts } from "./mask-variables.ts";
import type { SandboxSetting } from "./project-sandbox.ts";
import { type Splitting, scoreOrSplit } from "./split-when-long.ts";
import { stageScorer } from "./stage-scorer.ts";

export interface ScoreJob extends Wanted {
  repositoryId: string;
  defaultBranch?: string;
  shard?: Shard;
}

export interface ScoreContext extends Omit<Splitting, "beganAt"> {
  onProgress: (progress: Progress) => void;
  /** For a source that needs a token. */
  getToken?: (() => Promise<string>) | undefined;
  /** Called when that source could not be fetched. It throws if the step is to be tried again. */
  onFetchFailure?: (() => Promise<void>) | undefined;
  onCheckout: (commit: CheckedOutCommit) => Promise<void>;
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
  const limits = RUN_LIMITS;
  let mask: Mask = (text) => text;
  const onProgress = (progress: Progress): void =>
    context.onProgress({ ...progress, message: mask(progress.message) });
  using disk = watchDisk(setting);
  try {
    onProgress({ type: "progress", phase: "checkout", message: "Fetching the repository" });
    const commit = await fetchCommit(job, setting, context, disk);
    await context.onCheckout(commit);

    // An earlier commit of a change that can be blocked could have doctored a cache of its own.
    const owner = commit.change?.blocks ? undefined : cacheOwner({ ...job, branch: commit.branch });
    const owners = { ...job, owner };
    const runtimes = await prepare(setting, { owners, limits: limits.prepare, onProgress });

    const scorer = await stageScorer(setting.dataDir);
    const { variables, conditions, verdictLines } = await context.readInputs(
      JSON.stringify([scorer.digest, setting.containers?.imageId, runtimes.node?.target]),
    );
    mask = maskOf(Object.values(variables));
    const { report, verdictLines: lines } = await scoreOrSplit(
      { ...setting, runtimes },
      {
        scorer,
        limits,
        onProgress,
        change: commit.change,
        shard: job.shard,
        variables,
        verdictLines,
      },
      { ...context, beganAt },
    );
    return {
      report: maskReport(report, mask),
      verdicts: lines === undefined ? undefined : { conditions, lines: maskVerdicts(lines, mask) },
    };
  } catch (error) {
    if (error instanceof RunFailure) return { failure: maskFailure(error.failure, mask) };
    // The worker's own writes to a workspace fail too, once an install has filled it.
    const diskBytes = await disk.filledBytes();
    if ((error as NodeJS.ErrnoException).code !== "ENOSPC" || !diskBytes) throw error;
    return { failure: explainByDenials(NO_ROOM, { diskBytes }) };
  }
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
