import { withTenant, type RepositoryRow, type Transaction } from "@proctor/db";
import type { RemotePullRequest } from "@proctor/github";
import { oweChecksOfCommit } from "../checks/owe-check.ts";
import { followPullRequest } from "../gates/follow-pull-request.ts";
import { latestCheck } from "../gates/latest-check.ts";
import { readApproval } from "../gates/read-approval.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { followMergedFix } from "../room-fixes/follow-merged-fix.ts";
import { KINDS_OF_A_CHANGE, acceptCommitRun } from "../runs/accept-commit-run.ts";
import { BY_A_PERSON, cancelRuns } from "../runs/cancel-runs.ts";
import type { OpenRepository } from "./open-repository.ts";

/** Leaves a pull request with one score and one check of its head against its base, and none of anything older. */
export async function syncPullRequest(
  open: OpenRepository,
  remote: RemotePullRequest,
): Promise<void> {
  const { repository, startsRuns } = open;
  const { organizationId, id: repositoryId } = repository;
  const { number, isOpen, headSha: commitSha, baseBranch } = remote;
  const check = await withTenant(organizationId, async (tx) => {
    await lockRepository(tx, repositoryId);
    await storePullRequest(tx, repository, remote);

    const ofPull = { repositoryId, pullNumber: number };
    if (!isOpen) {
      await cancelRuns(tx, ofPull, "The pull request was closed.");
      return null;
    }
    await cancelRuns(
      tx,
      { ...ofPull, commitSha: { not: commitSha } },
      "A newer commit was pushed.",
    );
    await cancelRuns(tx, { ...ofPull, baseBranch: { not: baseBranch } }, "Its base was changed.");
    if (startsRuns && (!remote.isDraft || repository.scoresDrafts))
      await startRuns(tx, repository, remote);
    return latestCheck(tx, ofPull);
  });
  if (check) await readApproval(open, check);
  if (remote.isMerged) await followMergedFix(open, remote);
}

async function storePullRequest(
  tx: Transaction,
  { organizationId, id: repositoryId }: RepositoryRow,
  remote: RemotePullRequest,
): Promise<void> {
  const { number, title, authorId, isOpen, headSha, baseBranch } = remote;
  const key = { organizationId, repositoryId, number };
  const where = { organizationId_repositoryId_number: key };
  const before = await tx.pullRequest.findUnique({ where });
  const update = { title, authorId, isOpen, headSha, baseBranch };
  await tx.pullRequest.upsert({ where, create: { ...key, ...update }, update });
  if (!before) return;
  if (before.isOpen !== isOpen) await followPullRequest(tx, repositoryId, remote);
  // Another pull request of that commit may have waited for this one, or must now.
  if (before.isOpen !== isOpen || before.headSha !== headSha) {
    for (const commitSha of new Set([before.headSha, headSha]))
      await oweChecksOfCommit(tx, { repositoryId, commitSha });
  }
}

async function startRuns(
  tx: Transaction,
  repository: RepositoryRow,
  {
    number: pullNumber,
    headSha: commitSha,
    headBranch: branch,
    baseBranch,
    fromFork,
  }: RemotePullRequest,
): Promise<void> {
  for (const kind of KINDS_OF_A_CHANGE) {
    const where = { repositoryId: repository.id, kind, pullNumber };
    const latest = await tx.run.findFirst({ where, orderBy: { number: "desc" } });
    const isCurrent = latest?.commitSha === commitSha && latest.baseBranch === baseBranch;
    if (isCurrent && (latest.status !== "cancelled" || latest.cancellation === BY_A_PERSON))
      continue;
    const commit = { branch, fromFork, commitSha, baseBranch };
    await acceptCommitRun(tx, repository, { ...where, ...commit, origin: "pull_request" });
  }
}
