import type { Change, ScoreReport } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";

export declare function recordDifferences(
  tx: Transaction,
  run: RunRow,
  report: ScoreReport,
  change: Change,
): Promise<{ scopeHash: string; baseRunId: string | null }>;
