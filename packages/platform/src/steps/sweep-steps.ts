import { organizationsWithUnfinishedSteps, withTenant } from "@proctor/db";
import { dispatchSteps } from "./dispatch-steps.ts";
import { loseAttempt } from "./transitions.ts";

/**
 * Makes Redis agree with Postgres: takes steps back from dead workers, and queues all that is owed.
 * Any number of workers may sweep at once.
 */
export async function sweepSteps(): Promise<void> {
  const errors: unknown[] = [];
  for (const organizationId of await organizationsWithUnfinishedSteps()) {
    try {
      await takeBackExpiredSteps(organizationId);
      await dispatchSteps(organizationId);
    } catch (error) {
      // One organization's trouble must not starve those after it.
      errors.push(error);
    }
  }
  if (errors.length > 0) throw new AggregateError(errors, "Some steps could not be swept.");
}

function takeBackExpiredSteps(organizationId: string): Promise<void> {
  return withTenant(organizationId, async (tx) => {
    // A locked run is being written to, so its worker is alive.
    const expired = await tx.$queryRaw<{ id: string }[]>`
      SELECT s.id FROM runs r JOIN steps s ON s.run_id = r.id
      WHERE s.status = 'running' AND s.lease_ends_at < now()
      ORDER BY s.run_id, s.shard
      FOR NO KEY UPDATE OF r, s SKIP LOCKED`;
    for (const { id } of expired) {
      // Losing one shard may have ended its run, and so the others.
      const step = await tx.step.findFirst({ where: { id, status: "running" } });
      if (step) await loseAttempt(tx, step);
    }
  });
}
