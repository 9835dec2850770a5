import { createHash } from "node:crypto";

/** The start of the SHA-256 of a value as JSON. It is stored in ids and stamps, so it must never change. */
export function shortHash(content: unknown, length: number): string {
  return createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, length);
}

export function shortDigest(...parts: unknown[]): string {
  return shortHash(parts, 16);
}
