import { organizationOfAccount, organizationsOfUser, withTenant, type UserRow } from "@proctor/db";
import { readUserAccess, type InstallationAccess } from "@proctor/github";
import { asUser } from "../people/user-token.ts";
import { freshnessOf, sharingCalls } from "./freshness.ts";

/** Replaces a user's memberships and grants with what GitHub says now, and returns that. */
export async function refreshAccess(userId: string): Promise<InstallationAccess[]> {
  const askedAt = new Date();
  const access = (await asUser(userId, readUserAccess)) ?? [];
  const lost = new Set(await organizationsOfUser(userId));
  for (const { accountId, repositories } of access) {
    const organizationId = await organizationOfAccount(accountId);
    if (organizationId === null) continue;
    lost.delete(organizationId);
    await replaceGrants({ organizationId, userId }, repositories);
  }
  for (const organizationId of lost) {
    await withTenant(organizationId, (tx) => tx.membership.deleteMany({ where: { userId } }));
  }
  await withTenant(null, (tx) =>
    tx.user.update({ where: { id: userId }, data: { accessCheckedAt: askedAt } }),
  );
  return access;
}

const refreshOnce = sharingCalls(refreshAccess);

/** Returns once the user's grants can be trusted. While GitHub is away, old ones let nobody in. */
export async function keepAccessFresh({ id, githubId, accessCheckedAt }: UserRow): Promise<void> {
  const freshness = githubId === null ? "fresh" : freshnessOf(accessCheckedAt);
  if (freshness === "stale") await refreshOnce(id);
  // If this fails, the grants go stale, and the request that then waits reports it.
  if (freshness === "ageing") refreshOnce(id).catch(() => {});
}

function replaceGrants(
  member: { organizationId: string; userId: string },
  repositories: InstallationAccess["repositories"],
): Promise<void> {
  return withTenant(member.organizationId, async (tx) => {
    await tx.membership.createMany({ data: member, skipDuplicates: true });
    await tx.$queryRaw`SELECT 1 FROM memberships WHERE user_id = ${member.userId}::uuid FOR UPDATE`;
    await tx.grant.deleteMany({ where: member });
    await tx.grant.createMany({
      data: repositories.map(({ id, role }) => ({ ...member, repositoryGithubId: id, role })),
      skipDuplicates: true,
    });
  });
}
