import { serviceLog } from "@proctor/platform";
import NextAuth, { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { secretMatches } from "./secret-matches.ts";

export const LOCAL_USER = "local";

export function hasLocalSignIn(): boolean {
  return Boolean(process.env.PROCTOR_LOCAL_SECRET?.trim());
}

/** A cookie from another data folder, or a sign-in begun elsewhere or long ago, is no fault. */
const SIGNED_OUT = new Set<unknown>(["JWTSessionError", "InvalidCheck"]);

/** Every way of signing in makes the same session. */
export const SESSION = {
  trustHost: true,
  session: { strategy: "jwt" },
  // Cookies on localhost ignore the port: the default name would sign users out of their own apps.
  cookies: { sessionToken: { name: "proctor.session-token" } },
  pages: { signIn: "/sign-in", error: "/sign-in" },
  callbacks: {
    session({ session, token: { sub = "" } }) {
      // A local session must not outlive local sign-in, as when the data moves to production.
      const id = sub === LOCAL_USER && !hasLocalSignIn() ? "" : sub;
      return { expires: session.expires, user: { id } };
    },
  },
  logger: {
    error(error) {
      const signedOut =
        error instanceof CredentialsSignin || ("type" in error && SIGNED_OUT.has(error.type));
      if (!signedOut) serviceLog().error({ err: error }, "Signing in failed");
    },
  },
} satisfies Partial<NextAuthConfig>;

export const { auth, signIn, signOut } = NextAuth({
  ...SESSION,
  providers: [
    Credentials({
      id: "local",
      credentials: { secret: {} },
      authorize: ({ secret }) =>
        secretMatches(secret, process.env.PROCTOR_LOCAL_SECRET) ? { id: LOCAL_USER } : null,
    }),
  ],
});
