import type { Prisma, Transaction } from "@proctor/db";
import { endRuns } from "./end-runs.ts";

export const LEFT_THE_QUEUE = "It left the merge queue.";

/** `cancellation` says why, as a sentence. */
export async function cancelRuns(
  tx: Transaction,
  which: Prisma.RunWhereInput,
  cancellation: string,
): Promise<void> {
  await endRuns(tx, which, { status: "cancelled", cancellation });
}
