import { Prisma, type Transaction } from "@proctor/db";
import { oweCheck } from "../checks/owe-check.ts";
import type { RunStatus } from "./run.ts";

export const UNFINISHED: RunStatus[] = ["held", "queued", "running"];
export const LEFT_THE_QUEUE = "It left the merge queue.";

/** Ends those of these runs that have not ended. A worker on one stops at its next write. */
export async function cancelRuns(
  tx: Transaction,
  which: Prisma.RunWhereInput,
  cancellation: string,
): Promise<void> {
  const cancelled = await tx.run.updateManyAndReturn({
    where: { ...which, status: { in: UNFINISHED } },
    data: { status: "cancelled", cancellation, progress: Prisma.DbNull, finishedAt: new Date() },
  });
  for (const { id: runId } of cancelled) {
    await tx.step.updateMany({ where: { runId }, data: { status: "finished", leaseEndsAt: null } });
    await oweCheck(tx, runId);
  }
}
