import type { RunRow, Transaction } from "@proctor/db";
import { storedIdOf } from "./check-result.ts";
import type { JudgedFinding } from "./judgement.ts";
import { latestCheck } from "./latest-check.ts";
import { readJudgement } from "./read-judgement.ts";

/** A check's finding, in a run that had it. */
export interface Weakening extends JudgedFinding {
  run: { id: string; number: number };
}

/** In its pull request's newest check if that has it, and else in the one that opened it. */
export async function findWeakening(
  tx: Transaction,
  findingId: string,
  opened: RunRow,
): Promise<Weakening | null> {
  for (const run of [(await latestCheck(tx, opened)) ?? opened, opened]) {
    const finding = (await readJudgement(tx, run))?.report.findings.find(
      ({ id }) => storedIdOf(id, run.pullNumber ?? 0) === findingId,
    );
    if (finding) return { ...finding, run: { id: run.id, number: run.number } };
  }
  return null;
}
