import type { RunRow, Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import { oweChecksOfCommit } from "../checks/owe-check.ts";
import { readJudgement } from "./read-judgement.ts";

/**
 * For after an acceptance or an approval, or the end of one: judges a pull request's checks and its
 * merge groups' again, and owes GitHub the news. Needs the repository locked.
 */
export async function rejudge(
  tx: Transaction,
  { repositoryId, pullNumber }: Pick<RunRow, "repositoryId" | "pullNumber">,
): Promise<void> {
  const inQueue = { origin: "merge_group", branch: { contains: `/pr-${pullNumber}-` } } as const;
  const checks = await tx.run.findMany({
    where: { repositoryId, kind: "check", verdict: { not: null }, OR: [{ pullNumber }, inQueue] },
    orderBy: { number: "asc" },
  });
  for (const check of checks) {
    const { verdict } = found(await readJudgement(tx, check)).report;
    if (verdict !== check.verdict)
      await tx.run.update({ where: { id: check.id }, data: { verdict } });
  }
  for (const newest of new Map(checks.map((check) => [check.origin, check])).values())
    await oweChecksOfCommit(tx, newest);
}
