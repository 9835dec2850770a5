import { createHmac } from "node:crypto";
import { cookies } from "next/headers";
import { secretMatches } from "./secret-matches.ts";

const COOKIE = "proctor.set-up";
const LIFE_SECONDS = 2 * 60 * 60;

/** With no local sign-in, this is how whoever runs the service reaches /setup, and nothing else. */
export function setUpSecret(): string | undefined {
  return process.env.PROCTOR_SETUP_SECRET?.trim() || undefined;
}

export async function hasSetUpPass(): Promise<boolean> {
  return secretMatches((await cookies()).get(COOKIE)?.value, pass());
}

/** Returns false, and grants nothing, for a wrong secret. */
export async function grantSetUpPass(given: unknown): Promise<boolean> {
  const value = pass();
  if (!value || !secretMatches(given, setUpSecret())) return false;
  (await cookies()).set(COOKIE, value, {
    path: "/setup",
    httpOnly: true,
    secure: process.env.AUTH_URL?.startsWith("https:") ?? false,
    // GitHub sends the browser back from its own site.
    sameSite: "lax",
    maxAge: LIFE_SECONDS,
  });
  return true;
}

function pass(): string | undefined {
  const secret = setUpSecret();
  return secret && createHmac("sha256", secret).update(COOKIE).digest("hex");
}
