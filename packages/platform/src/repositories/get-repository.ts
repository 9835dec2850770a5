import { z } from "zod";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { toRun } from "../runs/run.ts";
import { toRepository, type RepositoryWithRuns } from "./repository.ts";

const RUNS_PER_PAGE = 50;

/** `before` comes from a URL; one that is no run number gives the first page. */
export function getRepository(
  viewer: Viewer,
  id: string,
  page: { before?: number } = {},
): Promise<RepositoryWithRuns> {
  const before = z.int32().safeParse(page.before).data;
  return withAccess(
    viewer,
    "reader",
    { kind: "repository", id },
    async (tx, { repository, role }) => {
      const rows = await tx.run.findMany({
        where: { repositoryId: id, ...(before === undefined ? {} : { number: { lt: before } }) },
        orderBy: { number: "desc" },
        take: RUNS_PER_PAGE + 1,
      });
      const runs = rows.slice(0, RUNS_PER_PAGE).map((row) => toRun(row, repository));
      const olderRunsBefore = rows.length > RUNS_PER_PAGE ? (runs.at(-1)?.number ?? null) : null;
      return { ...toRepository(repository), role, runs, olderRunsBefore };
    },
  );
}
