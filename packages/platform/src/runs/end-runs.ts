import type { Failure, Tally } from "@proctor/core";
import { Prisma, type Transaction } from "@proctor/db";
import { oweCheck, oweChecksOfCommit } from "../checks/owe-check.ts";
import { settleUsage } from "../ledger/settle-usage.ts";
import type { ProjectScores } from "../trends/project-trends.ts";
import type { RunStatus } from "./run.ts";

export const UNFINISHED: RunStatus[] = ["held", "queued", "running"];

export type Ending =
  | {
      status: "succeeded";
      tally: Tally;
      reportHash: string;
      projects?: ProjectScores;
      findingsHash?: string;
      shortlistHash?: string;
      baseRunId?: string | null;
    }
  | { status: "succeeded"; resultHash: string }
  | { status: "failed"; failure: Failure }
  | { status: "cancelled"; cancellation: string };

/**
 * Ends those of these runs that have not ended, with all their steps, and settles their usage. A
 * worker on one stops at its next write. Returns how many there were.
 */
export async function endRuns(
  tx: Transaction,
  which: Prisma.RunWhereInput,
  ending: Ending,
): Promise<number> {
  const ended = await tx.run.updateManyAndReturn({
    where: { ...which, status: { in: UNFINISHED } },
    data: { ...ending, progress: Prisma.DbNull, finishedAt: new Date() },
  });
  for (const run of ended) {
    await tx.step.updateMany({
      where: { runId: run.id },
      data: { status: "finished", leaseEndsAt: null, progress: Prisma.DbNull, result: null },
    });
    await settleUsage(tx, run);
    await oweCheck(tx, run.id);
    if (run.kind === "check") await oweChecksOfCommit(tx, run);
  }
  return ended.length;
}
