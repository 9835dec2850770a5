import type { Viewer } from "../access/viewer.ts";
import { withMembership } from "../access/with-access.ts";
import { literally } from "../history/like-pattern.ts";
import { toRepository, type Repository } from "./repository.ts";

/** In the order of their ids. `name` is a whole name, in any letter case. */
export function findRepositories(
  viewer: Viewer,
  organizationId: string,
  { name, after, limit }: { name?: string | undefined; after?: string | undefined; limit: number },
): Promise<Repository[]> {
  return withMembership(viewer, "reader", organizationId, async (tx, { readable }) => {
    const rows = await tx.repository.findMany({
      where: {
        AND: [readable, after ? { id: { gt: after } } : {}],
        ...(name !== undefined && { name: { equals: literally(name), mode: "insensitive" } }),
      },
      orderBy: { id: "asc" },
      take: limit,
    });
    return rows.map(toRepository);
  });
}
