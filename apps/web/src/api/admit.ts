import { authenticateToken, countRequest } from "@proctor/platform";
import type { Bearer, RequestKind, TokenScope } from "@proctor/platform";
import { clientAddress } from "../limits/client-address.ts";
import { ApiError } from "./errors.ts";

/** Comes before the body is read. A cookie never counts, so no other site can call the API for a user. */
export async function admit(
  request: Request,
  secret: string | null | undefined,
  scope: TokenScope | null,
): Promise<Bearer> {
  const bearer = secret ? await authenticateToken(secret.trim()) : null;
  if (!bearer) {
    const proxies = Number(process.env.PROCTOR_TRUSTED_PROXIES) || 0;
    await count("action", clientAddress(request.headers, proxies));
    const message = secret
      ? "The token is unknown, revoked or expired."
      : "This needs a token. Make one at /tokens.";
    throw new ApiError("unauthenticated", message, { "WWW-Authenticate": "Bearer" });
  }
  // By owner, so that more tokens buy no more requests.
  const owner = `api ${bearer.viewer.userId}`;
  await count(["GET", "HEAD"].includes(request.method) ? "request" : "action", owner);
  if (scope && !bearer.token.scopes.includes(scope))
    throw new ApiError("missing_scope", `This needs a token with the scope "${scope}".`);
  if (scope === "upload") await count("upload", owner);
  return bearer;
}

async function count(kind: RequestKind, client: string): Promise<void> {
  const seconds = await countRequest(kind, client);
  if (seconds === null) return;
  const message = `Too many requests. Try again in ${seconds} s.`;
  throw new ApiError("rate_limited", message, { "Retry-After": String(seconds) });
}
