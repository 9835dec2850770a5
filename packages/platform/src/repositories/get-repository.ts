import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { chooseBranch } from "../history/branches.ts";
import { runsMatching, type RunFilters } from "../history/run-filters.ts";
import { toRun } from "../runs/run.ts";
import { toRepository, type RepositoryWithRuns } from "./repository.ts";

const RUNS_PER_PAGE = 50;

export function getRepository(
  viewer: Viewer,
  id: string,
  { limit = RUNS_PER_PAGE, ...filters }: RunFilters & { limit?: number } = {},
): Promise<RepositoryWithRuns> {
  return withAccess(
    viewer,
    "reader",
    { kind: "repository", id },
    async (tx, { repository, role }) => {
      const rows = await tx.run.findMany({
        where: { repositoryId: id, ...runsMatching(filters) },
        orderBy: { number: "desc" },
        take: limit + 1,
      });
      const runs = rows.slice(0, limit).map((row) => toRun(row, repository));
      const olderRunsBefore = rows.length > limit ? (runs.at(-1)?.number ?? null) : null;
      const { branches } = await chooseBranch(tx, repository);
      return { ...toRepository(repository), role, branches, runs, olderRunsBefore };
    },
  );
}
