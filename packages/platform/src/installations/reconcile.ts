import { forgetPlans, withTenant, type OrganizationRow } from "@proctor/db";
import { scheduleHints } from "../webhooks/schedule-hints.ts";

export const RECONCILE_EVERY_MS = 15 * 60_000;
/** A repository takes three requests, so this uses about a third of an installation's 5,000 an hour. */
const SPACING_MS = 6_000;
const REMOVED_KEPT_MS = 30 * 24 * 60 * 60_000;

/** Schedules a look at everything, for the sake of events that never came. */
export function reconcile({
  id,
  installationId,
  installationState,
}: OrganizationRow): Promise<void> {
  return withTenant(id, async (tx) => {
    const now = Date.now();
    const repositories = await tx.repository.findMany({ where: { organizationId: id } });
    const held = repositories.filter(({ removedAt }) => removedAt === null);
    const isOver = installationState === "deleted" && repositories.length === 0;
    const waitMs = Math.max(RECONCILE_EVERY_MS, held.length * SPACING_MS);
    const reconcileAt = isOver ? null : new Date(now + waitMs);
    await tx.organization.update({ where: { id }, data: { reconcileAt } });

    await forgetPlans(tx);
    await tx.repository.deleteMany({
      where: { organizationId: id, removedAt: { lt: new Date(now - REMOVED_KEPT_MS) } },
    });
    if (installationState === "deleted") return;
    const looks = (installationState === "active" ? held : []).map(({ githubId }) => ({
      kind: "repository" as const,
      repositoryId: Number(githubId),
    }));
    await scheduleHints(
      tx,
      Number(installationId),
      [{ kind: "installation" }, ...looks],
      SPACING_MS,
    );
  });
}
