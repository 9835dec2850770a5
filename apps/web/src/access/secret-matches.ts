import { createHash, timingSafeEqual } from "node:crypto";

/** Compares digests, so that the time taken shows neither the secret nor its length. */
export function secretMatches(given: unknown, expected: string | undefined): boolean {
  if (typeof given !== "string" || !expected) return false;
  return timingSafeEqual(digest(given.trim()), digest(expected));
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
