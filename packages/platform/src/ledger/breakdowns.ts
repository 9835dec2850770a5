import { limitsOf } from "@proctor/billing";
import type { Transaction } from "@proctor/db";

/**
 * A project can make the scorer crash, which looks like Proctor's failure and so is free. Such runs
 * may take as many minutes again as the plan has, and no more.
 */
export async function hasBrokenTooOften(
  tx: Transaction,
  organizationId: string,
  month: Date,
): Promise<boolean> {
  const { plan } = await tx.organization.findUniqueOrThrow({ where: { id: organizationId } });
  const { workerMinutes } = limitsOf(plan);
  if (workerMinutes === Infinity) return false;
  const [free] = await tx.$queryRaw<{ seconds: number | null }[]>`
    SELECT sum(s.sandbox_seconds)::int AS seconds
    FROM usage_entries u JOIN steps s USING (organization_id, run_id)
    WHERE organization_id = ${organizationId}::uuid AND u.month = ${month}::date
      AND u.kind = 'used' AND u.seconds = 0`;
  return (free?.seconds ?? 0) > workerMinutes * 60;
}
