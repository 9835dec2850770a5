import { withTenant } from "@proctor/db";
import { getBranchHead, getPullRequest, type Hint } from "@proctor/github";
import { refreshAccess } from "../access/refresh-access.ts";
import { openRepository, type OpenRepository } from "../commits/open-repository.ts";
import { pressButton } from "../commits/press-button.ts";
import { syncBranch } from "../commits/sync-branch.ts";
import { syncPullRequest } from "../commits/sync-pull-request.ts";
import { syncRepository } from "../commits/sync-repository.ts";
import { followRelease } from "../conductor/follow-release.ts";
import { findInstallations } from "../installations/find-installations.ts";
import { syncInstallation } from "../installations/sync-installation.ts";
import { finishDeletion } from "../organizations/finish-deletion.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";

/** Asks GitHub how things stand where the hint points, and agrees with it. Twice is as once. */
export async function followHint(installationId: number, hint: Hint): Promise<void> {
  if (hint.kind === "app") return findInstallations();
  if (hint.kind === "authorization") return recheckUser(hint.userId);
  if (hint.kind === "deletion") return finishDeletion(hint);
  if (hint.kind === "installation") return syncInstallation(installationId);

  const open = await openRepository(installationId, hint.repositoryId);
  if (!open) return;
  await followInRepository(open, hint);
  await dispatchSoon(open.repository.organizationId);
}

async function followInRepository(
  open: OpenRepository,
  hint: Extract<Hint, { repositoryId: number }>,
): Promise<void> {
  switch (hint.kind) {
    case "repository":
      return syncRepository(open);
    case "branch":
      return syncBranch(open, hint.name, () => getBranchHead(open.client, hint.name));
    case "pull-request": {
      const remote = await getPullRequest(open.client, hint.number);
      return remote ? syncPullRequest(open, remote) : undefined;
    }
    case "release":
      return followRelease(open, hint.releaseId);
    case "button":
      return pressButton(open, hint);
  }
}

/** The user may have signed in again since revoking the App, so their tokens are tried. */
async function recheckUser(githubId: number): Promise<void> {
  const users = await withTenant(null, (tx) =>
    tx.user.updateManyAndReturn({ where: { githubId }, data: { accessCheckedAt: null } }),
  );
  for (const { id } of users) await refreshAccess(id);
}
