import { withTenant } from "@proctor/db";
import { getBranchHead, type RemotePullRequest } from "@proctor/github";
import type { OpenRepository } from "../commits/open-repository.ts";
import { syncBranch } from "../commits/sync-branch.ts";
import { updateConductor } from "../conductor/settings.ts";
import { lockRepository } from "../repositories/lock-repository.ts";

/** Owes a retest, once, if this merged pull request is a fix's. */
export async function followMergedFix(
  open: OpenRepository,
  { number: pullNumber, baseBranch }: RemotePullRequest,
): Promise<void> {
  const { repository, client } = open;
  const { organizationId, id: repositoryId } = repository;
  if (baseBranch !== repository.defaultBranch) return;
  const where = {
    retest: null,
    run: { repositoryId, kind: "fix", proposal: { pullNumber } },
  } as const;
  if ((await withTenant(organizationId, (tx) => tx.roomRun.count({ where }))) === 0) return;
  // The push may be heard of later, and the retest must have the merge.
  await syncBranch(open, baseBranch, () => getBranchHead(client, baseBranch));
  await withTenant(organizationId, async (tx) => {
    await lockRepository(tx, repositoryId);
    await tx.roomRun.updateMany({ where, data: { retest: "owed" } });
    await updateConductor(tx, repository, { dueAt: new Date() });
  });
}
