import type { Viewer } from "../access/viewer.ts";
import { withMembership } from "../access/with-access.ts";
import { toRun } from "../runs/run.ts";
import { toRepository, type RepositorySummary } from "./repository.ts";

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
    // Prisma's nested `take` would load every run of every repository and trim in memory.
    const newest = await tx.$queryRaw<{ id: string }[]>`
      SELECT run.id FROM repositories p, unnest(ARRAY[true, false]) AS any_status, LATERAL (
        SELECT id FROM runs
        WHERE organization_id = p.organization_id AND repository_id = p.id
          AND origin = 'branch' AND (any_status OR status = 'succeeded')
        ORDER BY number DESC LIMIT 1
      ) run
      WHERE p.organization_id = ${organizationId}::uuid`;
    const rows = await tx.run.findMany({
      where: { id: { in: [...new Set(newest.map(({ id }) => id))] } },
    });
    const runsOf = Map.groupBy(rows, (row) => row.repositoryId);

    return repositories.map((repository) => {
      const runs = (runsOf.get(repository.id) ?? [])
        .map((row) => toRun(row, repository))
        .sort((a, b) => b.number - a.number);
      return {
        ...toRepository(repository),
        latestRun: runs[0] ?? null,
        latestScoredRun: runs.find((run) => run.status === "succeeded") ?? null,
      };
    });
  });
}
