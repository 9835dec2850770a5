import type { RunRow, Transaction } from "@proctor/db";

/** The newest score run of each open pull request, where it has a score. With a commit, only of that. */
export async function openPullRequestRuns(
  tx: Transaction,
  repositoryId: string,
  commitSha: string | null = null,
): Promise<RunRow[]> {
  const newest = await tx.$queryRaw<{ id: string }[]>`
    SELECT run.id FROM pull_requests p, LATERAL (
      SELECT id, status FROM runs
      WHERE (organization_id, repository_id, pull_number) = (p.organization_id, p.repository_id, p.number)
        AND kind = 'score'
      ORDER BY number DESC LIMIT 1
    ) run
    WHERE p.repository_id = ${repositoryId}::uuid AND p.is_open AND run.status = 'succeeded'
      AND p.head_sha = coalesce(${commitSha}::text, p.head_sha)`;
  return tx.run.findMany({ where: { id: { in: newest.map(({ id }) => id) } } });
}
