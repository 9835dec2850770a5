export type Role = "reader" | "writer" | "admin";

/** Whoever is asking. It proves nothing until `withAccess` checks it. */
export interface Viewer {
  /** Null for a signed-out visitor. */
  userId: string | null;
  /** The token that they are acting through. Outside its organization and repository, nothing exists. */
  token?: { name: string; organizationId: string; repositoryId: string | null };
}

const RANK: Record<Role, number> = { reader: 0, writer: 1, admin: 2 };

export function hasRole(role: Role, needed: Role): boolean {
  return RANK[role] >= RANK[needed];
}
