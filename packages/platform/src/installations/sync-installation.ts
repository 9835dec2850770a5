import { randomUUID } from "node:crypto";
import { organizationOfAccount, organizationOfInstallation, withTenant } from "@proctor/db";
import { listRepositories, type Installation, type RemoteRepository } from "@proctor/github";
import { requireApp } from "../app/stored-app.ts";
import { syncPlan, trySyncPlan } from "../billing/sync-plan.ts";
import { cancelRuns } from "../runs/cancel-runs.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { scheduleHints } from "../webhooks/schedule-hints.ts";
import { RECONCILE_EVERY_MS } from "./reconcile.ts";
import { storeRepositories } from "./store-repositories.ts";

/** Bounds how long a lost webhook of Stripe's can leave a wrong plan, if nobody opens the usage page. */
const PLAN_TRUSTED_MS = 24 * 60 * 60_000;

/** Makes an organization and its list of repositories agree with GitHub. */
export async function syncInstallation(installationId: number): Promise<void> {
  const { client } = await requireApp();
  const installation = await client.getInstallation(installationId);
  if (!installation) return storeDeletion(installationId);
  const repositories = installation.suspended
    ? null
    : await listRepositories(await client.inInstallation(installationId));
  await storeInstallation(installation, repositories);
}

async function storeInstallation(
  { id: installationId, account, url }: Installation,
  repositories: RemoteRepository[] | null,
): Promise<void> {
  const id = (await organizationOfAccount(account.id)) ?? randomUUID();
  await withTenant(id, async (tx) => {
    const before = await tx.organization.findUnique({ where: { id } });
    const data = {
      name: account.login,
      installationId,
      installationUrl: url,
      installationState: repositories ? ("active" as const) : ("suspended" as const),
      reconcileAt: before?.reconcileAt ?? new Date(Date.now() + RECONCILE_EVERY_MS),
    };
    // An upsert would lock the row against every foreign key, even with its unique columns unchanged.
    if (before) await tx.organization.update({ where: { id }, data });
    else await tx.organization.create({ data: { id, githubId: account.id, ...data } });
    if (!repositories) {
      await tx.grant.deleteMany({ where: { organizationId: id } });
      await tx.repository.updateMany({ where: { organizationId: id }, data: { isPublic: false } });
      return cancelRuns(tx, { organizationId: id }, "The App's installation was suspended.");
    }

    const changed = await storeRepositories(tx, id, repositories);
    const wasAway =
      before?.installationState !== "active" || Number(before.installationId) !== installationId;
    const toLookAt = wasAway ? repositories.map((each) => each.id) : changed;
    const hints = toLookAt.map((repositoryId) => ({ kind: "repository" as const, repositoryId }));
    await scheduleHints(tx, installationId, hints);
  });
  await dispatchSoon(id);
  await trySyncPlan(id, PLAN_TRUSTED_MS);
}

async function storeDeletion(installationId: number): Promise<void> {
  const id = await organizationOfInstallation(installationId);
  if (id === null) return;
  await withTenant(id, async (tx) => {
    // The account may have installed the App again in the meantime.
    const { count } = await tx.organization.updateMany({
      where: { id, installationId },
      data: { installationState: "deleted" },
    });
    if (count === 0) return;
    await storeRepositories(tx, id, []);
    await tx.membership.deleteMany({ where: { organizationId: id } });
  });
  // This cancels a paid plan. If Stripe is away it throws, and the hint is followed again.
  await syncPlan(id);
}
