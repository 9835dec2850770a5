import type { RunRow, Transaction } from "@proctor/db";

/** A fork's commit needs a writer's approval, which is given to its score and holds for that one commit. */
export async function mayRunCode(
  tx: Transaction,
  run: Pick<RunRow, "repositoryId" | "pullNumber" | "commitSha" | "fromFork">,
): Promise<boolean> {
  const { repositoryId, pullNumber, commitSha, fromFork } = run;
  if (!fromFork) return true;
  // Only once approved does a score get a step, or fail at a plan's limit.
  const OR = [{ steps: { some: {} } }, { status: "failed" as const }];
  const approved = { repositoryId, kind: "score" as const, pullNumber, commitSha, OR };
  return (await tx.run.count({ where: approved })) > 0;
}
