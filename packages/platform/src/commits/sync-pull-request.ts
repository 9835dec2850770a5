import { withTenant } from "@proctor/db";
import type { RemotePullRequest } from "@proctor/github";
import { lockRepository } from "../repositories/lock-repository.ts";
import { acceptCommitRun } from "../runs/accept-commit-run.ts";
import { BY_A_PERSON, cancelRuns } from "../runs/cancel-runs.ts";
import type { OpenRepository } from "./open-repository.ts";

/** Leaves a pull request with one run of its head against its base, and none of anything older. */
export function syncPullRequest(
  { repository, startsRuns }: OpenRepository,
  remote: RemotePullRequest,
): Promise<void> {
  const { organizationId, id: repositoryId } = repository;
  const { number, title, isOpen, headSha: commitSha, baseBranch } = remote;
  return withTenant(organizationId, async (tx) => {
    await lockRepository(tx, repositoryId);
    const key = { organizationId, repositoryId, number };
    const update = { title, isOpen, headSha: commitSha, baseBranch };
    await tx.pullRequest.upsert({
      where: { organizationId_repositoryId_number: key },
      create: { ...key, ...update },
      update,
    });

    const ofPull = { repositoryId, pullNumber: number };
    if (!isOpen) return cancelRuns(tx, ofPull, "The pull request was closed.");
    await cancelRuns(
      tx,
      { ...ofPull, commitSha: { not: commitSha } },
      "A newer commit was pushed.",
    );
    await cancelRuns(tx, { ...ofPull, baseBranch: { not: baseBranch } }, "Its base was changed.");
    if (!startsRuns || (remote.isDraft && !repository.scoresDrafts)) return;

    const latest = await tx.run.findFirst({ where: ofPull, orderBy: { number: "desc" } });
    const isCurrent = latest?.commitSha === commitSha && latest.baseBranch === baseBranch;
    if (isCurrent && (latest.status !== "cancelled" || latest.cancellation === BY_A_PERSON)) return;
    await acceptCommitRun(tx, repository, {
      origin: "pull_request",
      pullNumber: number,
      branch: remote.headBranch,
      fromFork: remote.fromFork,
      commitSha,
      baseBranch,
    });
  });
}
