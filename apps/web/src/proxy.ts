import { type NextRequest, NextResponse } from "next/server";
import { PATH_HEADER } from "./access/return-path.ts";

/** Gives each page a policy under which only Next's own scripts run. Access is not decided here. */
export function proxy(request: NextRequest): NextResponse {
  const evalForDebugging = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${btoa(crypto.randomUUID())}' 'strict-dynamic'${evalForDebugging}`,
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    `form-action 'self' ${githubOrigin()}`,
    "frame-ancestors 'none'",
  ].join("; ");

  // Next reads the nonce from the request's copy of the header.
  const headers = new Headers(request.headers);
  headers.set("Content-Security-Policy", policy);
  headers.set(PATH_HEADER, request.nextUrl.pathname + request.nextUrl.search);
  const response = NextResponse.next({ request: { headers } });
  response.headers.set("Content-Security-Policy", policy);
  return response;
}

/** Signing in, and creating the App, send a form there. */
function githubOrigin(): string {
  return new URL(process.env.PROCTOR_GITHUB_URL?.trim() || "https://github.com").origin;
}

export const config = { matcher: "/((?!api/|_next/static/).*)" };
