import type { Transaction } from "@proctor/db";

// Whoever reserves holds this until the transaction ends, so that no two spend one balance.

/** Needs one repository locked. */
export async function lockLedger(tx: Transaction, organizationId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${nameOf(organizationId)}, 0))`;
}

/** For a caller that holds a run but not its repository: the lock's holder may be waiting for that run. */
export async function tryLockLedger(tx: Transaction, organizationId: string): Promise<boolean> {
  const [row] = await tx.$queryRaw<{ locked: boolean }[]>`
    SELECT pg_try_advisory_xact_lock(hashtextextended(${nameOf(organizationId)}, 0)) AS locked`;
  return row?.locked ?? false;
}

function nameOf(organizationId: string): string {
  return `ledger ${organizationId}`;
}
