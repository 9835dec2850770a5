import type { Shard } from "@proctor/core";
import { withTenant, type StepRow, type Transaction } from "@proctor/db";
import type { StepJob } from "@proctor/queue";
import { oweCheck } from "../checks/owe-check.ts";
import { loadScoredRun, readInput, type FollowUpKind } from "../follow-ups/follow-up.ts";
import { isFirstLook } from "../runs/fill-in.ts";
import { readDraft } from "../set-up/read-draft.ts";
import { readChange } from "../runs/read-change.ts";
import { loadRun, type RunWithRepository } from "../runs/with-run.ts";
import { LEASE_SECONDS, lockStep, type Attempt } from "./attempt.ts";
import { dispatchSoon } from "./dispatch-steps.ts";
import { lockLine } from "./read-line.ts";

export interface ClaimedStep {
  attempt: Attempt;
  job: {
    repositoryId: string;
    source: string;
    /** Known from the start on GitHub, and else once an earlier attempt has checked them out. */
    branch?: string;
    commit?: string;
    /** Needs `checkoutToken`. */
    onGitHub?: true;
    /** Whose caches it may read, besides its own. */
    defaultBranch?: string;
    pullNumber?: number;
    /** Only what changed since this branch is scored. */
    baseBranch?: string;
    /** Where that branch was when the run's first shard, or a follow-up's score, saw it. */
    baseCommit?: string;
    shard?: Shard;
    /** The proctor.yaml of a trial, in place of the commit's. */
    draft?: string;
    firstLook?: true;
  };
  kind: StepRow["kind"];
  /** With it, `job` names the commit of the run that it follows, if it follows one. */
  followUp?: { kind: FollowUpKind; input: unknown };
}

/** Null when the step is not owed: a job delivered twice, or one whose run is gone. */
export async function claimStep({ organizationId, stepId }: StepJob): Promise<ClaimedStep | null> {
  const claimed = await withTenant(organizationId, async (tx) => {
    await lockLine(tx, organizationId);
    const step = await lockStep(tx, stepId);
    if (step?.status !== "admitted") return null;

    const number = step.attempt + 1;
    await tx.$executeRaw`
      UPDATE steps SET status = 'running', attempt = ${number},
        lease_ends_at = clock_timestamp() + make_interval(secs => ${LEASE_SECONDS})
      WHERE id = ${stepId}::uuid`;
    const run = await loadRun(tx, step.runId);
    const { id: runId, repositoryId } = run;
    if (run.status !== "running") {
      await tx.run.update({
        where: { id: runId },
        data: { status: "running", startedAt: new Date() },
      });
      await oweCheck(tx, runId);
    }
    const attempt = { organizationId, stepId, runId, repositoryId, number };
    const { kind } = run;
    if (kind === "score" || kind === "check")
      return { attempt, kind, job: await jobOf(tx, run, step) };
    const job = await jobOf(tx, run.scoredRunId ? await loadScoredRun(tx, run) : run, step);
    return { attempt, kind, job, followUp: { kind, input: await readInput(tx, run) } };
  });
  if (claimed) await dispatchSoon(organizationId);
  return claimed;
}

async function jobOf(
  tx: Transaction,
  run: RunWithRepository,
  { shard: index, shards: count, kind }: StepRow,
): Promise<ClaimedStep["job"]> {
  const { repositoryId, repository, branch, commitSha, pullNumber, baseBranch } = run;
  const { source, githubId, defaultBranch } = repository;
  const isPinned = count > 1 || kind !== "score";
  const baseCommit = isPinned ? (await readChange(tx, run))?.baseCommit : undefined;
  const draft = await readDraft(tx, run);
  return {
    repositoryId,
    source,
    ...(draft === undefined ? {} : { draft }),
    ...((await isFirstLook(tx, run)) && { firstLook: true }),
    ...(branch && commitSha ? { branch, commit: commitSha } : {}),
    ...(githubId === null ? {} : { onGitHub: true }),
    ...(defaultBranch === null ? {} : { defaultBranch }),
    ...(pullNumber === null ? {} : { pullNumber }),
    ...(baseBranch === null ? {} : { baseBranch }),
    ...(baseCommit ? { baseCommit } : {}),
    ...(count > 1 ? { shard: { index, count } } : {}),
  };
}
