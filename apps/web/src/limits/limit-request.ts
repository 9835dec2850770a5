import { unescape } from "node:querystring";
import { countRequest, type RequestKind } from "@proctor/platform";
import { LRUCache } from "lru-cache";
import { decode } from "next-auth/jwt";
import type { NextRequest } from "next/server";
import { MAX_BODY_BYTES } from "./body-limit.ts";
import { clientAddress } from "./client-address.ts";
import { readBody } from "./read-body.ts";
import { tooLarge, tooMany } from "./refusals.ts";

/** A balancer that had its probe refused would take the service away from everyone. */
const PROBE = /^\/api\/(health|ready)$/;

/** Opening a cookie costs more than all the rest. This decides whose count it is, never access. */
const users = new LRUCache<string, string>({ max: 10_000, ttl: 10 * 60_000 });

/** The refusal of a request that is one too many, or too large. Null for any other. */
export async function limitRequest(
  request: NextRequest,
  sessionCookie: string,
): Promise<Response | null> {
  const kind = kindOf(request);
  if (kind === null) return null;
  // Having a session must not buy more attempts at another.
  const user = kind === "sign-in" ? undefined : await userOf(request, sessionCookie);
  const proxies = Number(process.env.PROCTOR_TRUSTED_PROXIES) || 0;
  const seconds = await countRequest(kind, user ?? clientAddress(request.headers, proxies));
  if (seconds !== null) return tooMany(seconds);

  // One whose declared length is too great never comes here.
  const isUndeclared = request.body !== null && !request.headers.has("content-length");
  return isUndeclared && (await readBody(request, MAX_BODY_BYTES)) === null ? tooLarge() : null;
}

function kindOf({ method, nextUrl }: NextRequest): RequestKind | null {
  const pathname = unescape(nextUrl.pathname);
  const isReading = method === "GET" || method === "HEAD";
  if (isReading && PROBE.test(pathname)) return null;
  if (/^\/api\/(auth\/|local-sign-in)/.test(pathname)) return "sign-in";
  if (pathname === "/sign-in" && (!isReading || nextUrl.searchParams.has("secret")))
    return "sign-in";
  return isReading ? "request" : "action";
}

async function userOf({ cookies }: NextRequest, cookie: string): Promise<string | undefined> {
  const token = cookies.get(cookie)?.value;
  if (!token) return undefined;
  const known = users.get(token);
  if (known) return known;
  const secret = process.env.AUTH_SECRET ?? "";
  const user = (await decode({ token, secret, salt: cookie }).catch(() => null))?.sub;
  if (user) users.set(token, user);
  return user;
}
