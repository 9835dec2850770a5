import type { Transaction } from "@proctor/db";
import { acceptRepeat } from "../runs/accept-commit-run.ts";
import { mayRunCode } from "../runs/may-run-code.ts";
import type { RunWithRepository } from "../runs/with-run.ts";
import { readCheckResult } from "./check-result.ts";
import { latestCheck } from "./latest-check.ts";

/**
 * Checks a fork's commit again, if its check stopped for an approval that it now has. Those two come
 * in either order, so call it after each. Needs the repository locked.
 */
export async function checkOnceApproved(tx: Transaction, run: RunWithRepository): Promise<void> {
  const check = run.fromFork ? await latestCheck(tx, run) : null;
  if (!check || !(await readCheckResult(tx, check))?.awaitsApproval) return;
  if (await mayRunCode(tx, check)) await acceptRepeat(tx, run.repository, check);
}
