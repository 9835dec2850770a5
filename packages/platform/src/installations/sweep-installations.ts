import { organizationsWithGitHubWork, withTenant, type Transaction } from "@proctor/db";
import { enqueueInstallations } from "@proctor/queue";
import { scheduleHints } from "../webhooks/schedule-hints.ts";
import { RECONCILE_EVERY_MS } from "./reconcile.ts";
import { wakeOrganization } from "./wake-organization.ts";

/** GitHub redelivers for three days. */
const DELIVERIES_KEPT_MS = 7 * 24 * 60 * 60_000;
const NO_INSTALLATION = 0;

/** Queues every installation in which Postgres says that work is due. Any worker may, at any time. */
export async function sweepInstallations(): Promise<void> {
  const due = await withTenant(null, async (tx) => {
    await reconcileAppIfDue(tx);
    const where = { dueAt: { lte: new Date() } };
    return tx.webhookDelivery.groupBy({ by: ["installationId"], where });
  });
  await enqueueInstallations(due.map(({ installationId }) => Number(installationId)));
  for (const id of await organizationsWithGitHubWork()) await wakeOrganization(id);
}

async function reconcileAppIfDue(tx: Transaction): Promise<void> {
  const now = Date.now();
  const { count } = await tx.gitHubApp.updateMany({
    where: { reconcileAt: { lte: new Date(now) } },
    data: { reconcileAt: new Date(now + RECONCILE_EVERY_MS) },
  });
  if (count === 0) return;
  await tx.webhookDelivery.deleteMany({
    where: { dueAt: null, receivedAt: { lt: new Date(now - DELIVERIES_KEPT_MS) } },
  });
  await scheduleHints(tx, NO_INSTALLATION, [{ kind: "app" }]);
}
