import type { Transaction } from "@proctor/db";

/** While the App is shut out, what it owes waits until this. */
export const PUT_OFF = new Date("9999-01-01");

const owed = () => ({ dueAt: new Date(), revision: { increment: 1 }, failures: 0 });

/** Notes that GitHub is owed news of a run, if it shows that run as a check. */
export async function oweCheck(tx: Transaction, runId: string): Promise<void> {
  await tx.check.updateMany({ where: { runId }, data: owed() });
}

/** For after a dismissal or its undoing, which can change what an open pull request is told. */
export async function oweOpenPullRequests(tx: Transaction, repositoryId: string): Promise<void> {
  const newest = await tx.$queryRaw<{ id: string }[]>`
    SELECT run.id FROM pull_requests p, LATERAL (
      SELECT id, status FROM runs
      WHERE (organization_id, repository_id, pull_number) = (p.organization_id, p.repository_id, p.number)
      ORDER BY number DESC LIMIT 1
    ) run
    WHERE p.repository_id = ${repositoryId}::uuid AND p.is_open AND run.status = 'succeeded'`;
  await tx.check.updateMany({ where: { runId: { in: newest.map(({ id }) => id) } }, data: owed() });
}

export async function resumeChecks(tx: Transaction, organizationId: string): Promise<void> {
  await tx.check.updateMany({ where: { organizationId, dueAt: PUT_OFF }, data: owed() });
}
