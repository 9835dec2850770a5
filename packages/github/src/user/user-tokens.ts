import { refreshToken } from "@octokit/oauth-methods";
import { z } from "zod";
import type { AppCredentials } from "../app/manifest.ts";
import { isGitHubError } from "../errors.ts";
import { octokitClass } from "../octokit.ts";
import { githubUrls } from "../urls.ts";

/** An App whose owner turned expiry off gets only the access token. */
export const userTokens = z.object({
  accessToken: z.string(),
  refreshToken: z.string().optional(),
  /** Of the access token, in milliseconds since 1970. */
  expiresAt: z.number().optional(),
});
export type UserTokens = z.infer<typeof userTokens>;

const deadToken = z.object({ error: z.literal("bad_refresh_token") });

/** Uses up the refresh token, and ends the old access token. Null once the user must sign in again. */
export async function refreshUserTokens(
  app: AppCredentials,
  tokens: UserTokens,
): Promise<UserTokens | null> {
  if (!tokens.refreshToken) return null;
  const Octokit = octokitClass();
  try {
    const { authentication } = await refreshToken({
      clientType: "github-app",
      clientId: app.client_id,
      clientSecret: app.client_secret,
      refreshToken: tokens.refreshToken,
      request: new Octokit({ baseUrl: githubUrls().web }).request,
    });
    return {
      accessToken: authentication.token,
      refreshToken: authentication.refreshToken,
      expiresAt: Date.parse(authentication.expiresAt),
    };
  } catch (error) {
    if (isGitHubError(error) && deadToken.safeParse(error.response?.data).success) return null;
    throw error;
  }
}
