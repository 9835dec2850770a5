import type { RunRow, Transaction } from "@proctor/db";
import { reserveUsage } from "../ledger/reserve-usage.ts";

/** Reserves a queued run's usage and gives it its step, or fails it at a plan's limit. Needs the repository locked. */
export async function queueRun(tx: Transaction, run: RunRow): Promise<RunRow> {
  const { organizationId, id } = run;
  // A check's static gates are free. It reserves only once it needs a sandbox, in `fundCheck`.
  const failure = run.kind === "check" ? null : await reserveUsage(tx, run);
  if (failure) {
    return tx.run.update({
      where: { id },
      data: { status: "failed", failure, finishedAt: new Date() },
    });
  }
  await tx.step.create({ data: { organizationId, runId: id, kind: run.kind } });
  return run;
}
