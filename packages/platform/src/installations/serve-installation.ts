import { ifUnlocked, withTenant } from "@proctor/db";
import { hasStatus, retryAt } from "@proctor/github";
import { forgetInstallationTokens } from "../app/stored-app.ts";
import { tellNextCheck } from "../checks/tell-next-check.ts";
import { openNextProposal } from "../proposals/open-next-proposal.ts";
import { tellNextIssue } from "../room-issues/tell-next-issue.ts";
import { followNextDelivery } from "../webhooks/follow-next-delivery.ts";
import { installedOrganization } from "./installed-organization.ts";
import { reconcile } from "./reconcile.ts";
import { isPaused } from "./wake-organization.ts";

/**
 * Does all that is due in one installation. One worker serves it at a time and makes one request
 * at a time, so a newer answer is never overwritten by an older, and GitHub's limits are kept.
 */
export async function serveInstallation(
  installationId: number,
  { signal, onError }: { signal: AbortSignal; onError: (error: unknown) => void },
): Promise<void> {
  /** The work has already put itself off. True when it is worth going on to other work. */
  async function attempt(work: () => Promise<boolean>): Promise<boolean> {
    try {
      return await work();
    } catch (error) {
      onError(error);
      if (hasStatus(error, 401, 403)) forgetInstallationTokens();
      const pausedUntil = retryAt(error);
      if (pausedUntil) await pause(installationId, pausedUntil);
      return false;
    }
  }

  await ifUnlocked(`installation ${installationId}`, async () => {
    for (let busy = true; busy && !signal.aborted;) {
      const before = await installedOrganization(installationId);
      if (before && isPaused(before)) return;
      if (before?.reconcileAt && before.reconcileAt <= new Date()) await reconcile(before);
      busy = await attempt(() => followNextDelivery(installationId));
      for (const tellNext of [tellNextCheck, openNextProposal, tellNextIssue]) {
        const now = await installedOrganization(installationId);
        if (now && !isPaused(now) && (await attempt(() => tellNext(now)))) busy = true;
      }
    }
  });
}

async function pause(installationId: number, pausedUntil: Date): Promise<void> {
  const id = (await installedOrganization(installationId))?.id;
  if (!id) return;
  await withTenant(id, (tx) => tx.organization.update({ where: { id }, data: { pausedUntil } }));
}
