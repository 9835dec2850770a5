import { RunFailure, knownRoomFindings, type KnownFinding, type ModelUsage } from "@proctor/core";
import { withTenant } from "@proctor/db";
import {
  MONTH_IS_SPENT,
  RAISE_THE_BUDGET,
  isSpent,
  readMonth,
  type Budget,
} from "../conductor/budget.ts";
import { readConductor } from "../conductor/settings.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { readRoomHistory } from "../room-findings/room-history.ts";
import { loadRun } from "../runs/with-run.ts";
import { holdStep, type Attempt } from "../steps/attempt.ts";

export interface RoomsAllowance {
  budget: Budget;
  /** By earlier attempts. It counts against the budget. */
  spent: ModelUsage;
  parallel: number;
  known: KnownFinding[];
}

/** Sets a run's budget aside out of the month's, and clears what an earlier attempt showed. `scenarios` is their folder. */
export function beginRooms(attempt: Attempt, scenarios: string): Promise<RoomsAllowance> {
  const { organizationId, repositoryId, runId } = attempt;
  return withTenant(organizationId, async (tx) => {
    await lockRepository(tx, repositoryId);
    await holdStep(tx, attempt);
    const { settings } = await readConductor(tx, repositoryId);
    const { left } = await readMonth(tx, repositoryId, settings, await loadRun(tx, runId));
    if (isSpent(left))
      throw new RunFailure({
        kind: "model-budget",
        message: MONTH_IS_SPENT,
        advice: RAISE_THE_BUDGET,
      });
    const budget = {
      dollars: Math.min(settings.runDollars, left.dollars),
      tokens: Math.min(settings.runTokens, left.tokens),
    };
    const { usage } = await tx.roomRun.update({
      where: { organizationId_runId: { organizationId, runId } },
      data: { budget, scenarios },
    });
    await tx.roomRecord.deleteMany({ where: { runId } });
    await tx.roomImage.deleteMany({ where: { runId } });
    const known = knownRoomFindings(await readRoomHistory(tx, repositoryId));
    return { budget, spent: usage as ModelUsage, parallel: settings.parallel, known };
  });
}
