import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { readIfPresent } from "../../bootstrap/paths.mjs";

/** The secret in this file, which is made, for this user's eyes alone, if there is none. */
export function keptSecret(path: string): string {
  const kept = readIfPresent(path)?.trim();
  if (kept) return kept;
  const secret = randomBytes(32).toString("hex");
  writeFileSync(path, secret, { mode: 0o600, flush: true });
  return secret;
}
