import { CredentialsSignin } from "next-auth";
import type { NextRequest } from "next/server";
import { signIn } from "../../../access/session.ts";

/** Always redirects, which takes the secret out of the address bar. */
export async function GET(request: NextRequest): Promise<Response> {
  const secret = request.nextUrl.searchParams.get("secret");
  try {
    await signIn("local", { secret, redirect: false, redirectTo: "/" });
    return seeOther("/");
  } catch (error) {
    if (error instanceof CredentialsSignin) return seeOther("/sign-in?error=wrong-link");
    throw error;
  }
}

function seeOther(location: string): Response {
  return new Response(null, {
    status: 303,
    headers: { Location: location, "Cache-Control": "no-store" },
  });
}
