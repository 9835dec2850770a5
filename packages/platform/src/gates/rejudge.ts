import type { Prisma, RunRow, Transaction } from "@proctor/db";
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
  const checksWhere = (OR: Prisma.RunWhereInput[]): Promise<RunRow[]> =>
    tx.run.findMany({ where: { repositoryId, kind: "check", OR }, orderBy: { number: "asc" } });
  const origin = "merge_group";
  const checks = await checksWhere([
    { pullNumber },
    { origin, branch: { contains: `/pr-${pullNumber}-` } },
  ]);
  const byCommit = new Map(checks.map((check) => [check.commitSha, check]));
  // A group's branch is named for the group that it is built on. The loop meets what it adds.
  for (const [sha, ahead] of byCommit) {
    if (ahead.origin !== origin) continue;
    for (const behind of await checksWhere([{ origin, branch: { endsWith: `-${sha}` } }])) {
      checks.push(behind);
      byCommit.set(behind.commitSha, behind);
    }
  }

  for (const check of checks.filter(({ verdict }) => verdict !== null)) {
    const { verdict } = found(await readJudgement(tx, check)).report;
    if (verdict !== check.verdict)
      await tx.run.update({ where: { id: check.id }, data: { verdict } });
  }
  const newest = checks.findLast((check) => check.origin !== origin && check.verdict !== null);
  const groups = [...byCommit.values()].filter((check) => check.origin === origin);
  for (const check of newest ? [newest, ...groups] : groups) await oweChecksOfCommit(tx, check);
}
