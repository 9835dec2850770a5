import { LONGEST_SILENCE_MS, database, type Transaction } from "../connection.ts";

/**
 * Runs `work` in one transaction that can see and write only this organization's rows, and the
 * global tables. With null, it sees no organization's.
 */
export function withTenant<T>(
  organizationId: string | null,
  work: (tx: Transaction) => Promise<T>,
): Promise<T> {
  return database().$transaction(async (tx) => {
    // Prisma's adapter sends and reads times as if the session's zone were UTC.
    await tx.$queryRaw`
      SELECT set_config('role', tenant_role(), true),
             set_config('proctor.organization_id', ${organizationId ?? ""}, true),
             set_config('TimeZone', 'UTC', true),
             set_config('idle_in_transaction_session_timeout', ${String(LONGEST_SILENCE_MS)}, true)`;
    return work(tx);
  });
}
