import { type NextRequest, NextResponse } from "next/server";
import { PATH_HEADER } from "./access/return-path.ts";
import { SESSION } from "./access/session.ts";
import { securityHeaders } from "./headers/security-headers.ts";
import { notePeers } from "./limits/client-address.ts";
import { limitRequest } from "./limits/limit-request.ts";

notePeers();

/** Applies the limits, and the policy under which only Next's own scripts run. Not access. */
export async function proxy(request: NextRequest): Promise<Response> {
  const security = securityHeaders();
  // Next reads the nonce from the request's copy of the policy.
  const headers = new Headers(request.headers);
  headers.set("Content-Security-Policy", String(security["Content-Security-Policy"]));
  headers.set(PATH_HEADER, request.nextUrl.pathname + request.nextUrl.search);
  const refusal = await limitRequest(request, SESSION.cookies.sessionToken.name);
  const response = refusal ?? NextResponse.next({ request: { headers } });
  for (const [name, value] of Object.entries(security)) response.headers.set(name, value);
  return response;
}

// Next reads this at the build, so it can name no constant. Whatever comes here is answered only
// once its whole body has arrived, so webhooks, the API and bodies that are TOO_LONG go past.
export const config = {
  matcher: [
    {
      source: "/((?!api/(?:github|stripe)/webhook$|api/(?:v1|reports)/.|_next/static/).*)",
      missing: [{ type: "header", key: "content-length", value: "\\d{7,}" }],
    },
  ],
};
