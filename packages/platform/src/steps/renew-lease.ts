import { LEASE_SECONDS, withAttempt, type Attempt } from "./attempt.ts";

/** Leases run on Postgres's clock, so the workers' clocks need not agree. */
export async function renewLease(attempt: Attempt): Promise<void> {
  await withAttempt(
    attempt,
    (tx) => tx.$executeRaw`
      UPDATE steps SET lease_ends_at = clock_timestamp() + make_interval(secs => ${LEASE_SECONDS})
      WHERE id = ${attempt.stepId}::uuid`,
  );
}
