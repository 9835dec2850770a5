import { withTenant } from "@proctor/db";
import { hasStatus, refreshUserTokens, userTokens, type UserTokens } from "@proctor/github";
import { seal, unseal } from "../app/sealing.ts";
import { requireApp } from "../app/stored-app.ts";

const EXPIRY_MARGIN_MS = 5 * 60_000;

const purposeOf = (githubId: bigint | number): string => `tokens of user ${githubId}`;

export function sealTokens(githubId: bigint | number, tokens: UserTokens): Promise<string> {
  return seal(purposeOf(githubId), tokens);
}

/** Calls GitHub as a user. Null when GitHub no longer takes their tokens, which are then dropped. */
export async function asUser<T>(
  userId: string,
  call: (accessToken: string) => Promise<T>,
): Promise<T | null> {
  const token = await usableToken(userId);
  if (token === null) return null;
  try {
    return await call(token);
  } catch (error) {
    if (!hasStatus(error, 401)) throw error;
    const renewed = await usableToken(userId, token);
    return renewed === null ? null : call(renewed);
  }
}

/** A refresh token works once, so the row stays locked until its successor is stored. */
async function usableToken(userId: string, refused?: string): Promise<string | null> {
  const { credentials } = await requireApp();
  return withTenant(null, async (tx) => {
    await tx.$queryRaw`SELECT 1 FROM users WHERE id = ${userId}::uuid FOR NO KEY UPDATE`;
    const user = await tx.user.findUnique({ where: { id: userId } });
    if (!user?.githubId || !user.githubTokens) return null;
    const tokens = userTokens.parse(await unseal(purposeOf(user.githubId), user.githubTokens));
    const expiring = (tokens.expiresAt ?? Infinity) < Date.now() + EXPIRY_MARGIN_MS;
    if (!expiring && tokens.accessToken !== refused) return tokens.accessToken;

    const renewed = await refreshUserTokens(credentials, tokens);
    const githubTokens = renewed && (await sealTokens(user.githubId, renewed));
    await tx.user.update({ where: { id: userId }, data: { githubTokens } });
    return renewed?.accessToken ?? null;
  });
}
