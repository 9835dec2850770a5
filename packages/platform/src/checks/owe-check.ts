import type { RunRow, Transaction } from "@proctor/db";
import { readDifferences } from "../findings/read-differences.ts";
import { newestChecksOf } from "../gates/latest-check.ts";
import { openPullRequestRuns } from "./open-pull-request-runs.ts";

/** While the App is shut out, what it owes waits until this. */
export const PUT_OFF = new Date("9999-01-01");

const owed = () => ({ dueAt: new Date(), revision: { increment: 1 }, failures: 0 });

/** Notes that GitHub is owed news of a run, if it shows that run as a check. */
export async function oweCheck(tx: Transaction, runId: string): Promise<void> {
  await tx.check.updateMany({ where: { runId }, data: owed() });
}

/** GitHub shows a commit one check of a name, so news of any of its checks is news of them all. */
export async function oweChecksOfCommit(
  tx: Transaction,
  commit: Pick<RunRow, "repositoryId" | "commitSha">,
): Promise<void> {
  const ids = (await newestChecksOf(tx, commit)).map(({ id }) => id);
  await tx.check.updateMany({ where: { runId: { in: ids } }, data: owed() });
}

/** For after a dismissal or its undoing: owes the open pull requests whose outcome it can change. */
export async function oweOpenPullRequests(
  tx: Transaction,
  repositoryId: string,
  findingIds: string[],
): Promise<void> {
  const changed = new Set(findingIds);
  const runs = await openPullRequestRuns(tx, repositoryId);
  const commits = new Set<RunRow["commitSha"]>();
  for (const run of runs) {
    const { new: brought, back, uncompared } = await readDifferences(tx, run, findingIds);
    if ([...brought, ...back, ...uncompared].some((id) => changed.has(id)))
      commits.add(run.commitSha);
  }
  const ids = runs.filter(({ commitSha }) => commits.has(commitSha)).map(({ id }) => id);
  await tx.check.updateMany({ where: { runId: { in: ids } }, data: owed() });
}

/** For once the App can reach a repository again. */
export async function resumeChecks(tx: Transaction, repositoryId: string): Promise<void> {
  await tx.check.updateMany({ where: { run: { repositoryId }, dueAt: PUT_OFF }, data: owed() });
}
