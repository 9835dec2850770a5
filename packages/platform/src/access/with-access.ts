import { withTenant, type Role, type Transaction } from "@proctor/db";
import { z } from "zod";
import { ForbiddenError, NotFoundError } from "./errors.ts";
import type { Viewer } from "./viewer.ts";

/** What an operation acts on. */
export type Target =
  | { kind: "organization" }
  | { kind: "repository" | "run" | "share"; id: string };

const RANK: Record<Role, number> = { reader: 0, writer: 1, admin: 2 };
const id = z.guid();

/**
 * The one way in for a signed-in user: `work` runs in the viewer's organization, in the same
 * transaction that found the target visible and the viewer's role high enough.
 */
export async function withAccess<T>(
  viewer: Viewer,
  needed: Role,
  target: Target,
  work: (tx: Transaction) => Promise<T>,
): Promise<T> {
  const { organizationId, userId } = viewer;
  const ids = [organizationId, userId, ...("id" in target ? [target.id] : [])];
  if (!ids.every((each) => id.safeParse(each).success)) throw new NotFoundError();

  return withTenant(organizationId, async (tx) => {
    const membership = await tx.membership.findUnique({
      where: { organizationId_userId: { organizationId, userId } },
    });
    if (!membership || !(await exists(tx, organizationId, target))) throw new NotFoundError();
    if (RANK[membership.role] < RANK[needed]) {
      throw new ForbiddenError(`Only a member with the ${needed} role may do this.`);
    }
    return work(tx);
  });
}

/** Names the organization itself, so that row-level security is a second wall and not the only. */
async function exists(tx: Transaction, organizationId: string, target: Target): Promise<boolean> {
  if (target.kind === "organization") return true;
  const where = { organizationId, id: target.id };
  switch (target.kind) {
    case "repository":
      return (await tx.repository.count({ where })) > 0;
    case "run":
      return (await tx.run.count({ where })) > 0;
    case "share":
      return (await tx.share.count({ where })) > 0;
  }
}
