import { limitsOf, type PlanName } from "@proctor/billing";
import { withTenant, type Transaction } from "@proctor/db";
import { enqueueSteps } from "@proctor/queue";
import { wakeOrganization } from "../installations/wake-organization.ts";

/** Admits what the organization's limit allows, then gives Redis every step that is owed. */
export async function dispatchSteps(organizationId: string): Promise<void> {
  const owed = await withTenant(organizationId, async (tx) => {
    await admitSteps(tx, organizationId);
    return tx.step.findMany({
      where: { organizationId, status: "admitted" },
      orderBy: [{ createdAt: "asc" }, { id: "asc" }],
    });
  });
  await enqueueSteps(owed.map(({ id, attempt }) => ({ organizationId, stepId: id, attempt })));
}

/** For after a commit: what was written stands, and the sweeper makes up for a failure here. */
export async function dispatchSoon(organizationId: string): Promise<void> {
  try {
    await dispatchSteps(organizationId);
    await wakeOrganization(organizationId);
  } catch (error) {
    console.warn(`Steps are left for the next sweep, since dispatching failed: ${String(error)}`);
  }
}

/**
 * The limit counts runs, however many steps each has. Someone waits for a pull request or a merge
 * group, so those go first, with the older runs of their repository, one of which may be their base.
 */
async function admitSteps(tx: Transaction, organizationId: string): Promise<void> {
  const [organization] = await tx.$queryRaw<{ plan: PlanName; runsAtOnce: number | null }[]>`
    SELECT plan::text, runs_at_once AS "runsAtOnce" FROM organizations
    WHERE id = ${organizationId}::uuid FOR NO KEY UPDATE`;
  if (!organization) return;
  const runsAtOnce = organization.runsAtOnce ?? limitsOf(organization.plan).runsAtOnce;
  await tx.$executeRaw`
    WITH unfinished AS (
      SELECT run_id, bool_or(status <> 'waiting') AS active, min(created_at) AS since FROM steps
      WHERE organization_id = ${organizationId}::uuid
        AND status IN ('waiting', 'admitted', 'running')
        AND (not_before IS NULL OR not_before <= now())
      GROUP BY run_id
    ), ranked AS (
      SELECT unfinished.*, bool_or(origin <> 'branch')
        OVER (PARTITION BY repository_id ORDER BY since DESC, run_id DESC) AS awaited
      FROM unfinished JOIN runs ON runs.id = run_id
    )
    UPDATE steps SET status = 'admitted'
    WHERE status = 'waiting' AND run_id IN (
      SELECT run_id FROM ranked
      ORDER BY active DESC, awaited DESC, since, run_id LIMIT ${Math.min(runsAtOnce, 1000)}::int
    )`;
}
