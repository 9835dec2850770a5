import { limitsOf } from "@proctor/billing";
import type { Transaction } from "@proctor/db";
import type { UnfinishedStep } from "./line-up.ts";

/** An organization's steps that are running or could be, oldest run first, and its limit. */
export async function readLine(
  tx: Transaction,
  organizationId: string,
): Promise<{ steps: UnfinishedStep[]; runsAtOnce: number }> {
  const organization = await tx.organization.findUnique({ where: { id: organizationId } });
  const steps = await tx.$queryRaw<UnfinishedStep[]>`
    SELECT s.id, s.run_id AS "runId", s.status::text, s.attempt,
      json_build_object('repositoryId', r.repository_id, 'origin', r.origin, 'status', r.status) AS run
    FROM steps s JOIN runs r ON r.id = s.run_id
    WHERE s.organization_id = ${organizationId}::uuid
      AND s.status IN ('waiting', 'admitted', 'running')
      AND (s.not_before IS NULL OR s.not_before <= now())
    ORDER BY r.created_at, r.id, s.shard`;
  const runsAtOnce = organization?.runsAtOnce ?? limitsOf(organization?.plan ?? "free").runsAtOnce;
  return { steps, runsAtOnce };
}

/** Serializes admitting with claiming, so that no claim passes the limit. */
export async function lockLine(tx: Transaction, organizationId: string): Promise<void> {
  await tx.$queryRaw`SELECT 1 FROM organizations WHERE id = ${organizationId}::uuid FOR NO KEY UPDATE`;
}
