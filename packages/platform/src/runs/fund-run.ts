import type { Transaction } from "@proctor/db";
import { extendReservation, type Shortfall } from "../ledger/extend-reservation.ts";
import { refusal } from "../ledger/refusals.ts";
import { endRuns } from "./end-runs.ts";

/**
 * Finds a running run more minutes, and returns whether it may go on. Queued runs give up theirs
 * first, newest first: otherwise each run in turn would be stopped with its work half done.
 */
export async function fundRun(tx: Transaction, runId: string): Promise<boolean> {
  for (;;) {
    const shortfall = await extendReservation(tx, runId);
    if (!shortfall) return true;
    const id = (await newestQueued(tx, shortfall)) ?? runId;
    const failure = refusal(shortfall.limit, shortfall.key.month);
    await endRuns(tx, { id }, { status: "failed", failure });
    if (id === runId) return false;
  }
}

async function newestQueued(
  tx: Transaction,
  { limit, key }: Shortfall,
): Promise<string | undefined> {
  const [run] = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM runs WHERE status = 'queued'
      AND id IN (SELECT run_id FROM steps WHERE status IN ('waiting', 'admitted'))
      AND id IN (SELECT run_id FROM usage_entries WHERE month = ${key.month}::date)
      AND (${limit === "minutes"} OR repository_id = ${key.repositoryId}::uuid)
    ORDER BY created_at DESC LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED`;
  return run?.id;
}
