import { fundRun } from "../runs/fund-run.ts";
import { LEASE_SECONDS, StaleAttemptError, withAttempt, type Attempt } from "./attempt.ts";
import { dispatchSoon } from "./dispatch-steps.ts";

/**
 * Leases run on Postgres's clock, so the workers' clocks need not agree. `sandboxSeconds` is the
 * attempt's so far, and the run ends here once the plan has no more to give.
 */
export async function renewLease(attempt: Attempt, sandboxSeconds = 0): Promise<void> {
  const mayGoOn = await withAttempt(attempt, async (tx) => {
    await tx.$executeRaw`
      UPDATE steps SET sandbox_seconds = ${sandboxSeconds},
        lease_ends_at = clock_timestamp() + make_interval(secs => ${LEASE_SECONDS})
      WHERE id = ${attempt.stepId}::uuid`;
    return fundRun(tx, attempt.runId);
  });
  if (mayGoOn) return;
  await dispatchSoon(attempt.organizationId);
  throw new StaleAttemptError();
}
