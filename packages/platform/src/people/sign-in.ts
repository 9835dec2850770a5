import { withTenant } from "@proctor/db";
import type { UserTokens } from "@proctor/github";
import { sealTokens } from "./user-token.ts";

/** Stores a person whom GitHub has just vouched for, and returns their id for the session. */
export async function signInWithGitHub(
  profile: { id: number; login: string },
  tokens: UserTokens,
): Promise<string> {
  const githubId = profile.id;
  const githubTokens = await sealTokens(githubId, tokens);
  const data = { name: profile.login, githubTokens, accessCheckedAt: null };
  const user = await withTenant(null, (tx) =>
    tx.user.upsert({ where: { githubId }, create: { githubId, ...data }, update: data }),
  );
  return user.id;
}
