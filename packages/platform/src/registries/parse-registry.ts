import { InvalidInputError } from "../access/errors.ts";

export const MAX_REGISTRIES = 20;
const MAX_URL_LENGTH = 500;
const MAX_SECRET_LENGTH = 8192;
const MAX_SCOPES = 50;

export type RegistryKind = "npm" | "python";

/** As a form sends it. */
export interface TypedRegistry {
  kind: RegistryKind;
  url: string;
  /** Empty where the secret is a token. */
  username?: string;
  secret: string;
  /** npm scopes, with spaces or commas between. */
  scopes?: string;
}

export function parseRegistry({ kind, url, username = "", secret, scopes = "" }: TypedRegistry): {
  url: string;
  scopes: string[];
  authorization: string;
} {
  const [user, password] = [username.trim(), secret.trim()];
  if (password === "") throw new InvalidInputError("Give a token or a password.");
  if (user.length + password.length > MAX_SECRET_LENGTH)
    throw new InvalidInputError(`A token can have at most ${MAX_SECRET_LENGTH} characters.`);
  if (user.includes(":")) throw new InvalidInputError("A user name cannot hold a colon.");
  const isBearer = kind === "npm" && user === "";
  if (isBearer && !/^[!-~]+$/.test(password))
    throw new InvalidInputError(
      "A token has no spaces or accents. For a password, give a user name too.",
    );
  const basic = Buffer.from(`${user || "__token__"}:${password}`).toString("base64");
  return {
    url: parseUrl(url),
    scopes: kind === "npm" ? parseScopes(scopes) : [],
    authorization: isBearer ? `Bearer ${password}` : `Basic ${basic}`,
  };
}

function parseUrl(typed: string): string {
  const text = typed.trim().replace(/^\/\//, "");
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.href.length > MAX_URL_LENGTH)
    throw new InvalidInputError(
      "Give the registry's web address, such as https://npm.example.com/.",
    );
  if (url.username || url.password || url.search)
    throw new InvalidInputError(
      "Give the address alone, since it is shown. Secrets go in their own field.",
    );
  return url.origin + url.pathname.replace(/\/*$/, "/");
}

function parseScopes(typed: string): string[] {
  const names = typed
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const scopes = [...new Set(names.map((name) => name.replace(/^@?/, "@")))];
  if (scopes.length <= MAX_SCOPES && scopes.every((scope) => /^@[a-z\d][\w.-]{0,213}$/.test(scope)))
    return scopes;
  throw new InvalidInputError(`Give up to ${MAX_SCOPES} scopes, such as @acme.`);
}
