import { createHash, randomBytes } from "node:crypto";
import type { ApiTokenRow } from "@proctor/db";

export const TOKEN_SCOPES = ["read", "run", "share", "upload"] as const;
export type TokenScope = (typeof TOKEN_SCOPES)[number];

export interface Token {
  id: string;
  name: string;
  scopes: TokenScope[];
  /** Null for every repository that its owner can reach. */
  repositoryId: string | null;
  createdAt: Date;
  expiresAt: Date | null;
  usedAt: Date | null;
}

export function toToken(row: ApiTokenRow): Token {
  const { id, name, scopes, repositoryId, createdAt, expiresAt, usedAt } = row;
  return { id, name, scopes, repositoryId, createdAt, expiresAt, usedAt };
}

/** The prefix lets a scanner, and Proctor's own log, know one. */
export function newSecret(): string {
  return `proctor_token_${randomBytes(24).toString("hex")}`;
}

/** A secret is too random to guess, so a slow hash would add nothing. */
export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
