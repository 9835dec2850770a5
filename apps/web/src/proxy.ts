import { type NextRequest, NextResponse } from "next/server";
import { PATH_HEADER } from "./access/return-path.ts";
import { securityHeaders } from "./headers/security-headers.ts";

/** Gives each page a policy under which only Next's own scripts run. Access is not decided here. */
export function proxy(request: NextRequest): NextResponse {
  const security = securityHeaders();
  // Next reads the nonce from the request's copy of the policy.
  const headers = new Headers(request.headers);
  for (const [name, value] of Object.entries(security)) headers.set(name, value);
  headers.set(PATH_HEADER, request.nextUrl.pathname + request.nextUrl.search);
  return NextResponse.next({ request: { headers }, headers: security });
}

export const config = { matcher: "/((?!api/|_next/static/).*)" };
