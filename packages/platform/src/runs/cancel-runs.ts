import type { Prisma, Transaction } from "@proctor/db";
import { endRuns } from "./end-runs.ts";

export const LEFT_THE_QUEUE = "It left the merge queue.";
export const BY_A_PERSON = "Someone with write access cancelled it.";

/** Runs that syncing with GitHub must not start afresh. */
export const STANDING = {
  OR: [{ status: { not: "cancelled" } }, { cancellation: BY_A_PERSON }],
} satisfies Prisma.RunWhereInput;

/** `cancellation` says why, as a sentence. */
export async function cancelRuns(
  tx: Transaction,
  which: Prisma.RunWhereInput,
  cancellation: string,
): Promise<void> {
  await endRuns(tx, which, { status: "cancelled", cancellation });
}
