import { type Failure, type Progress, RunFailure, type Shard, cacheOwner } from "@proctor/core";
import type { StepInputs, StepOutcome } from "@proctor/platform";
import { type CheckedOutCommit, type Wanted, checkOut } from "../checkout/check-out.ts";
import { FetchFailure } from "../checkout/git.ts";
import { prepare } from "../prepare/prepare.ts";
import { explainByDenials, watchDisk } from "./denials.ts";
import { RUN_LIMITS } from "./limits.ts";
import { type Mask, maskFailure, maskOf, maskReport } from "./mask-variables.ts";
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
  try {
    onProgress({ type: "progress", phase: "checkout", message: "Fetching the repository" });
    const commit = await fetchCommit(job, setting, context);
    await context.onCheckout(commit);

    const owners = { ...job, owner: cacheOwner({ ...job, branch: commit.branch }) };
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
      verdicts: lines === undefined ? undefined : { conditions, lines: mask(lines) },
    };
  } catch (error) {
    if (error instanceof RunFailure) return { failure: maskFailure(error.failure, mask) };
    throw error;
  }
}

async function fetchCommit(
  job: ScoreJob,
  setting: SandboxSetting,
  { getToken, onFetchFailure }: ScoreContext,
): Promise<CheckedOutCommit> {
  const { workspace, signal } = setting;
  const token = await getToken?.();
  using disk = watchDisk(setting);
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
