import type {
  AppRecord,
  InstallationRecord,
  InstallationToken,
  UserGrant,
} from "../state/records.ts";
import { Refusal } from "./refusal.ts";
import type { Call } from "./route.ts";
import { verifyAppJwt } from "./verify-app-jwt.ts";

export type Caller =
  | { kind: "anonymous" }
  | ({ kind: "user" } & UserGrant)
  | ({ kind: "installation" } & InstallationToken);

export function identify({ world, request }: Call): Caller {
  if (!request.headers.has("authorization")) return { kind: "anonymous" };
  const secret = bearerToken(request) ?? basicCredentials(request)?.password ?? "";
  const grant = [...world.userGrants].find(({ accessToken }) => accessToken === secret);
  if (grant && grant.expiresAt > Date.now()) return { kind: "user", ...grant };
  const token = world.installationTokens.get(secret);
  if (!token || token.expiresAt <= Date.now() || !world.installations.has(token.installation)) {
    throw new Refusal(401, "Bad credentials");
  }
  requireActive(token.installation);
  return { kind: "installation", ...token };
}

export function requireApp({ world, request }: Call): AppRecord {
  return verifyAppJwt(world, bearerToken(request) ?? "");
}

export function requireUser(call: Call): UserGrant {
  const caller = identify(call);
  if (caller.kind !== "user") throw wrongCaller(caller);
  return caller;
}

export function requireInstallation(call: Call): InstallationToken {
  const caller = identify(call);
  if (caller.kind !== "installation") throw wrongCaller(caller);
  return caller;
}

export function requireActive({ suspendedAt }: InstallationRecord): void {
  if (suspendedAt !== null) throw new Refusal(403, "This installation has been suspended");
}

export function wrongCaller({ kind }: Pick<Caller, "kind">): Refusal {
  return kind === "anonymous"
    ? new Refusal(401, "Requires authentication")
    : new Refusal(403, "Resource not accessible by integration");
}

export function basicCredentials(request: Request) {
  const encoded = request.headers.get("authorization")?.match(/^basic (.+)$/i)?.[1];
  if (encoded === undefined) return undefined;
  const [username = "", password = ""] = Buffer.from(encoded, "base64").toString().split(":");
  return { username, password };
}

function bearerToken(request: Request): string | undefined {
  return request.headers.get("authorization")?.match(/^(?:bearer|token) (.+)$/i)?.[1];
}
