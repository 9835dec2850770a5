import { organizationOfToken, withTenant } from "@proctor/db";
import type { Viewer } from "../access/viewer.ts";
import { keepAccessFresh } from "../access/refresh-access.ts";
import { hashOf, toToken, type Token } from "./token.ts";

/** Its last use is known to this, so that reading does not write each time. */
const USE_NOTED_MS = 60_000;

export interface Bearer {
  viewer: Viewer;
  token: Token;
  owner: string;
  organization: { id: string; name: string };
}

/** Null for a secret that is unknown, revoked or expired, or whose owner is no longer a member. */
export async function authenticateToken(secret: string): Promise<Bearer | null> {
  const hash = hashOf(secret);
  const organizationId = await organizationOfToken(hash);
  if (organizationId === null) return null;
  const read = () =>
    withTenant(organizationId, (tx) =>
      tx.apiToken.findFirst({
        where: { hash, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] },
        include: { membership: { include: { user: true, organization: true } } },
      }),
    );
  const claimed = await read();
  if (!claimed) return null;
  const { user, organization } = claimed.membership;
  // The local user's token must not outlive local sign-in, as when the data moves to production.
  if (user.githubId === null && !process.env.PROCTOR_LOCAL_SECRET?.trim()) return null;
  // If GitHub says that they have left, this deletes the token.
  await keepAccessFresh(user);
  const row = await read();
  if (!row) return null;

  const { id, userId, name, repositoryId, usedAt } = row;
  if (Date.now() - (usedAt?.getTime() ?? 0) > USE_NOTED_MS) {
    const data = { usedAt: new Date() };
    await withTenant(organizationId, (tx) => tx.apiToken.updateMany({ where: { id }, data }));
  }
  return {
    viewer: { userId, token: { name, organizationId, repositoryId } },
    token: toToken(row),
    owner: user.name,
    organization: { id: organizationId, name: organization.name },
  };
}
