import { RunFailure } from "@proctor/core";
import { withTenant } from "@proctor/db";
import { readReservation } from "../ledger/reservation.ts";
import { reserveUsage } from "../ledger/reserve-usage.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { mayRunCode } from "../runs/may-run-code.ts";
import { loadRun } from "../runs/with-run.ts";
import { holdStep, type Attempt } from "../steps/attempt.ts";

/** A check calls it before its first sandbox. It throws a `RunFailure` at a plan's limit. */
export async function fundCheck(attempt: Attempt): Promise<"funded" | "awaits-approval"> {
  const answer = await withTenant(attempt.organizationId, async (tx) => {
    await lockRepository(tx, attempt.repositoryId);
    await holdStep(tx, attempt);
    const run = await loadRun(tx, attempt.runId);
    if (!(await mayRunCode(tx, run))) return "awaits-approval";
    // An earlier attempt may have reserved.
    if (await readReservation(tx, run.id)) return "funded";
    return (await reserveUsage(tx, run)) ?? "funded";
  });
  if (typeof answer === "string") return answer;
  throw new RunFailure(answer);
}
