import type { Change } from "@proctor/core";
import { readBlob, type RunRow, type Transaction } from "@proctor/db";

/** Null for a branch's run, and before the checkout. */
export async function readChange(tx: Transaction, run: RunRow): Promise<Change | null> {
  return run.changeHash === null ? null : readBlob<Change>(tx, run, run.changeHash);
}
