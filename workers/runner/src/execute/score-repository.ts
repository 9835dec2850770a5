import { type Failure, type Progress, RunFailure, type ScoreReport } from "@proctor/core";
import type { SandboxDriver } from "@proctor/sandbox";
import { type CheckedOutCommit, type Revision, checkOut } from "../checkout/check-out.ts";
import { downloadCache } from "../prepare/download-cache.ts";
import { prepare } from "../prepare/prepare.ts";
import { RUN_LIMITS } from "./limits.ts";
import { runScorer } from "./run-scorer.ts";
import type { Workspace } from "./workspace.ts";

export interface ScoreJob extends Revision {
  repositoryId: string;
  /** Only what changed since this branch is scored, and by this branch's config. */
  baseBranch?: string;
}

export interface ScoreContext {
  dataDir: string;
  workspace: Workspace;
  sandbox: SandboxDriver;
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  /** For a source that needs a token. */
  getToken?: (() => Promise<string>) | undefined;
  onCheckout: (commit: CheckedOutCommit) => Promise<void>;
}

export type ScoreOutcome = { report: ScoreReport } | { failure: Failure };

/** Checks out, installs and scores. Throws only on abort, or for a fault of Proctor's own. */
export async function scoreRepository(job: ScoreJob, context: ScoreContext): Promise<ScoreOutcome> {
  const { dataDir, workspace, signal, onProgress } = context;
  const limits = RUN_LIMITS;
  const setting = { driver: context.sandbox, workspace, dataDir, signal };
  try {
    onProgress({ type: "progress", phase: "checkout", message: "Fetching the repository" });
    const wanted = { ...job, token: await context.getToken?.() };
    const commit = await checkOut(wanted, workspace.checkout, { limits: limits.checkout, signal });
    await context.onCheckout(commit);

    // A fork's branch may have any name, but no branch's name holds a space.
    const owner = job.pullNumber === undefined ? commit.branch : `pull ${job.pullNumber}`;
    const cache = await downloadCache(dataDir, job.repositoryId, owner);
    await prepare(setting, { cache, limits: limits.prepare, onProgress });
    return { report: await runScorer(setting, { limits, onProgress, change: commit.change }) };
  } catch (error) {
    if (error instanceof RunFailure) return { failure: error.failure };
    throw error;
  }
}
