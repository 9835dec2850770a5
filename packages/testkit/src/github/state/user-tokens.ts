import type { Account, AppRecord } from "./records.ts";
import { randomHex, type World } from "./world.ts";

const ACCESS_SECONDS = 8 * 60 * 60;
const REFRESH_SECONDS = 184 * 24 * 60 * 60;

export type UserTokens = ReturnType<typeof issueUserTokens>;

export function issueUserTokens(world: World, app: AppRecord, user: Account) {
  const accessToken = `ghu_${randomHex(36)}`;
  const refreshToken = `ghr_${randomHex(76)}`;
  const expiresAt = Date.now() + ACCESS_SECONDS * 1000;
  world.userGrants.add({ app, user, accessToken, refreshToken, expiresAt });
  return {
    access_token: accessToken,
    expires_in: ACCESS_SECONDS,
    refresh_token: refreshToken,
    refresh_token_expires_in: REFRESH_SECONDS,
    token_type: "bearer",
    scope: "",
  };
}
