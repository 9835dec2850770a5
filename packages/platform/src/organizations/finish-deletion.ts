import { forgetPlans, withTenant, type OrganizationRow } from "@proctor/db";
import type { Hint } from "@proctor/github";
import { requireApp } from "../app/stored-app.ts";
import { endSubscription } from "../billing/end-subscription.ts";
import { tellNextCheck } from "../checks/tell-next-check.ts";
import { lockRepository } from "../repositories/lock-repository.ts";

export type Deletion = Extract<Hint, { kind: "deletion" }>;

const MAX_CHECKS_TOLD = 20;

/** Each part can be done twice, and no row goes until nothing more is charged or sent. */
export async function finishDeletion({ organizationId: id, userIds }: Deletion): Promise<void> {
  const organization = await withTenant(id, (tx) => tx.organization.findUnique({ where: { id } }));
  if (!organization) return;
  await endSubscription(id);
  if (organization.installationId !== null) await uninstall(organization);
  await deleteRepositories(id);

  await withTenant(id, async (tx) => {
    const members = await tx.membership.findMany({ where: { organizationId: id } });
    await forgetPlans(tx);
    await tx.organization.deleteMany({ where: { id } });
    // The database passes over those who belong to another organization.
    const people = [...userIds, ...members.map(({ userId }) => userId)];
    await tx.user.deleteMany({ where: { id: { in: people } } });
    const { installationId } = organization;
    if (installationId !== null) await tx.webhookDelivery.deleteMany({ where: { installationId } });
  });
}

async function uninstall(organization: OrganizationRow): Promise<void> {
  // The checks of the cancelled runs would stay pending. That is no reason to keep the data.
  for (let told = 0; told < MAX_CHECKS_TOLD; told += 1) {
    if (!(await tellNextCheck(organization).catch(() => false))) break;
  }
  const { client } = await requireApp();
  const installationId = Number(organization.installationId);
  await client.uninstall(installationId);
  // While GitHub lists it, reconciling would store the organization again.
  if (await client.getInstallation(installationId)) {
    throw new Error("GitHub has not finished uninstalling the App.");
  }
}

/** One to a transaction, so that none runs out of time however large the organization is. */
async function deleteRepositories(organizationId: string): Promise<void> {
  const repositories = await withTenant(organizationId, (tx) =>
    tx.repository.findMany({ where: { organizationId }, select: { id: true } }),
  );
  for (const { id } of repositories) {
    await withTenant(organizationId, async (tx) => {
      await lockRepository(tx, id);
      await forgetPlans(tx);
      await tx.repository.deleteMany({ where: { id } });
    });
  }
}
