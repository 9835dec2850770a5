import type { Viewer } from "../access/viewer.ts";
import { withMembership } from "../access/with-access.ts";
import type { RepositorySummary } from "./repository.ts";
import { summarizeRepositories } from "./summarize-repositories.ts";

/** Newest first. */
export function listRepositories(
  viewer: Viewer,
  organizationId: string,
): Promise<RepositorySummary[]> {
  return withMembership(viewer, "reader", organizationId, async (tx, { readable }) => {
    const repositories = await tx.repository.findMany({
      where: readable,
      orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    });
    return summarizeRepositories(tx, organizationId, repositories);
  });
}
