import type { RepositoryRow, Transaction } from "@proctor/db";
import { toRun } from "../runs/run.ts";
import { toRepository, type RepositorySummary } from "./repository.ts";

interface Standing {
  id: string;
  latestId: string | null;
  scoredId: string | null;
  recentScores: number[];
  openFindings: number;
}

const RECENT_SCORES = 30;

/** How each stands on its default branch. A local one is on whichever branch was scored last. */
export async function summarizeRepositories(
  tx: Transaction,
  organizationId: string,
  repositories: RepositoryRow[],
): Promise<RepositorySummary[]> {
  // Prisma's nested `take` would load every run of every repository and trim in memory.
  const standings = await tx.$queryRaw<Standing[]>`
    SELECT p.id, latest.id AS "latestId", scored.id AS "scoredId",
      ARRAY(
        SELECT (tally ->> 'score')::float8 FROM runs
        WHERE repository_id = p.id AND branch = scored.branch AND origin = 'branch'
          AND tally ->> 'score' IS NOT NULL
        ORDER BY position DESC, number DESC LIMIT ${RECENT_SCORES}::int
      ) AS "recentScores",
      (SELECT count(*)::int FROM finding_spans
       WHERE organization_id = ${organizationId}::uuid AND repository_id = p.id
         AND branch = scored.branch AND closed_run_id IS NULL AND NOT dismissed
      ) AS "openFindings"
    FROM repositories p
    LEFT JOIN LATERAL (
      SELECT id FROM runs
      WHERE repository_id = p.id AND origin = 'branch'
        AND (p.default_branch IS NULL OR branch = p.default_branch)
      ORDER BY CASE WHEN p.default_branch IS NOT NULL THEN position END DESC, number DESC LIMIT 1
    ) latest ON true
    LEFT JOIN LATERAL (
      SELECT id, branch FROM runs
      WHERE repository_id = p.id AND origin = 'branch' AND status = 'succeeded'
        AND (p.default_branch IS NULL OR branch = p.default_branch)
      ORDER BY CASE WHEN p.default_branch IS NOT NULL THEN position END DESC, number DESC LIMIT 1
    ) scored ON true
    WHERE p.id = ANY (${repositories.map(({ id }) => id)}::uuid[])`;
  const ids = standings.flatMap(({ latestId, scoredId }) =>
    [latestId ?? [], scoredId ?? []].flat(),
  );
  const runs = await tx.run.findMany({ where: { id: { in: [...new Set(ids)] } } });

  return repositories.map((repository) => {
    const standing = standings.find(({ id }) => id === repository.id);
    const runOf = (wanted: string | null | undefined) => {
      const row = runs.find(({ id }) => id === wanted);
      return row ? toRun(row, repository) : null;
    };
    return {
      ...toRepository(repository),
      latestRun: runOf(standing?.latestId),
      latestScoredRun: runOf(standing?.scoredId),
      recentScores: standing?.recentScores.toReversed() ?? [],
      openFindings: standing?.openFindings ?? 0,
    };
  });
}
