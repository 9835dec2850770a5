import { oauthSettings, signInWithGitHub } from "@proctor/platform";
import NextAuth from "next-auth";
import GitHub from "next-auth/providers/github";
import { z } from "zod";
import { SESSION } from "./session.ts";

const profileSchema = z.object({ id: z.int(), login: z.string() });

/** Made for each use, since the App can be created while the service runs. */
export const github = NextAuth(async () => {
  const settings = await oauthSettings();
  return {
    ...SESSION,
    providers: settings ? [provider(settings)] : [],
    callbacks: {
      ...SESSION.callbacks,
      // The cookie holds only the user's id. Their tokens are stored, sealed.
      async jwt({ token, account, profile }) {
        if (!account?.access_token) return token;
        const sub = await signInWithGitHub(profileSchema.parse(profile), {
          accessToken: account.access_token,
          refreshToken: account.refresh_token,
          expiresAt: account.expires_at && account.expires_at * 1000,
        });
        return { sub };
      },
    },
  };
});

function provider(settings: NonNullable<Awaited<ReturnType<typeof oauthSettings>>>) {
  const { clientId, clientSecret, webUrl, apiUrl } = settings;
  const base = GitHub({ clientId, clientSecret, enterprise: { baseUrl: webUrl } });
  // The provider's own request also asks for email addresses, which the App has no use for.
  return { ...base, userinfo: `${apiUrl}/user`, checks: ["pkce" as const, "state" as const] };
}
