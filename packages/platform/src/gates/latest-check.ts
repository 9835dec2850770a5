import type { RunRow, Transaction } from "@proctor/db";

/** The one that speaks for a pull request. */
export function latestCheck(
  tx: Transaction,
  { repositoryId, pullNumber }: Pick<RunRow, "repositoryId" | "pullNumber">,
): Promise<RunRow | null> {
  return tx.run.findFirst({
    where: { repositoryId, kind: "check", origin: "pull_request", pullNumber },
    orderBy: { number: "desc" },
  });
}

/** A commit's newest check for each pull request that has had it, and for the merge queue. */
export async function newestChecksOf(
  tx: Transaction,
  { repositoryId, commitSha }: Pick<RunRow, "repositoryId" | "commitSha">,
): Promise<RunRow[]> {
  const checks = await tx.run.findMany({
    where: { repositoryId, kind: "check", commitSha },
    orderBy: { number: "asc" },
  });
  return [...new Map(checks.map((check) => [check.pullNumber, check])).values()];
}
