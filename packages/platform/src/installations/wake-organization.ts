import { withTenant, type OrganizationRow } from "@proctor/db";
import { enqueueInstallations } from "@proctor/queue";
import { serviceLog } from "../operations/log.ts";

export function isPaused({ pausedUntil }: OrganizationRow): boolean {
  return pausedUntil !== null && pausedUntil > new Date();
}

/** Has a worker do whatever the organization owes GitHub. */
export async function wakeOrganization(id: string): Promise<void> {
  const organization = await withTenant(id, (tx) => tx.organization.findUnique({ where: { id } }));
  if (!organization?.installationId || isPaused(organization)) return;
  await enqueueInstallations([Number(organization.installationId)]);
}

/** For after a commit: what was written stands, and the sweeper makes up for a failure here. */
export async function wakeSoon(installationIds: number[]): Promise<void> {
  await enqueueInstallations(installationIds).catch((error: unknown) => {
    serviceLog().warn(
      { err: error },
      "A webhook is left for the next sweep, since queueing failed",
    );
  });
}
