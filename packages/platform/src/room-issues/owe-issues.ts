import type { RepositoryRow, RoomIssueRow, Transaction } from "@proctor/db";
import { readIssueCases } from "./next-move.ts";

/** Owes GitHub every move that needs nobody's approval. Needs the repository locked; the caller dispatches. */
export async function oweIssues(tx: Transaction, repository: RepositoryRow): Promise<void> {
  for (const { findingId, move, needsApproval } of await readIssueCases(tx, repository))
    if (move && !needsApproval) await oweIssue(tx, repository, findingId);
}

export async function oweIssue(
  tx: Transaction,
  { organizationId, id: repositoryId }: RepositoryRow,
  findingId: string,
  approval: Partial<Pick<RoomIssueRow, "mayFile" | "mayCloseRunId">> = {},
): Promise<void> {
  const key = { organizationId, repositoryId, findingId };
  const owed = { ...approval, dueAt: new Date(), failures: 0, problem: null };
  await tx.roomIssue.upsert({
    where: { organizationId_repositoryId_findingId: key },
    create: { ...key, ...owed },
    update: { ...owed, revision: { increment: 1 } },
  });
}
