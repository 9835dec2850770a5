import type { CheckReport } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { readResult } from "../follow-ups/follow-up.ts";
import { mayRunCode } from "../runs/may-run-code.ts";

/** What a check's worker found, before anyone accepted or approved any of it. */
export interface CheckResult {
  report: CheckReport;
  /** Its other gates need a fork's code to run, which no writer had approved. */
  awaitsApproval?: true;
}

/** Null until its static gates have run. From then on it has one, even if it fails or is cancelled. */
export function readCheckResult(tx: Transaction, run: RunRow): Promise<CheckResult | null> {
  return readResult<CheckResult>(tx, run);
}

/** Whether it stopped for a writer's approval, which has not come. */
export async function needsApproval(
  tx: Transaction,
  run: RunRow,
  result: Pick<CheckResult, "awaitsApproval"> | null,
): Promise<boolean> {
  return Boolean(result?.awaitsApproval) && !(await mayRunCode(tx, run));
}

/**
 * A finding belongs to one pull request. Were it the repository's, accepting a path or a failing
 * test once would let it through in every later change.
 */
export function storedIdOf(reportedId: string, pullNumber: number): string {
  return `${reportedId}-${pullNumber}`;
}

/** What the spans of pull requests into a branch have for their branch. No branch's name holds a space. */
export function seriesInto(branch: string | null): string {
  return `into ${branch ?? ""}`;
}
