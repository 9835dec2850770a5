import type { RunRow, Transaction } from "@proctor/db";

const SCORED = { origin: "branch", status: "succeeded" } as const;
const inOrder = (direction: "asc" | "desc") => [{ position: direction }, { number: direction }];

/** Nearest first, and usually none. */
export function scoredRunsAfter(tx: Transaction, run: RunRow): Promise<RunRow[]> {
  const { repositoryId, origin, branch, position, number } = run;
  if (position === null) throw new Error("A run cannot have a report before a commit.");
  const OR = [{ position: { gt: position } }, { position, number: { gt: number } }];
  return tx.run.findMany({
    where: { ...SCORED, origin, repositoryId, branch, OR },
    orderBy: inOrder("asc"),
  });
}

/** With no branch, the last of any other than the run's own. */
export function lastScoredOn(
  tx: Transaction,
  run: RunRow,
  branch: string | null,
): Promise<RunRow | null> {
  return tx.run.findFirst({
    where: {
      ...SCORED,
      repositoryId: run.repositoryId,
      branch: { not: run.branch, ...(branch !== null && { equals: branch }) },
    },
    orderBy: inOrder("desc"),
  });
}

/** The scored run of the first of these commits that has one, on the base branch if it can be. */
export async function scoredRunOf(
  tx: Transaction,
  { repositoryId, baseBranch }: RunRow,
  commits: string[],
): Promise<RunRow | null> {
  const runs = await tx.run.findMany({
    where: { ...SCORED, repositoryId, commitSha: { in: commits } },
    orderBy: inOrder("desc"),
  });
  const byCommit = Map.groupBy(runs, ({ commitSha }) => commitSha);
  const nearest = commits.map((sha) => byCommit.get(sha)).find(Boolean) ?? [];
  return nearest.find(({ branch }) => branch === baseBranch) ?? nearest[0] ?? null;
}
