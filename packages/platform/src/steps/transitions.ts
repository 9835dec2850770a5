import type { Failure } from "@proctor/core";
import { Prisma, type StepRow, type Transaction } from "@proctor/db";
import { endRuns } from "../runs/end-runs.ts";

// The ways out of `running`. Each needs the step locked.

export const MAX_LOST_ATTEMPTS = 3;

const GAVE_UP: Failure = {
  kind: "internal",
  message: `The worker stopped or broke down ${MAX_LOST_ATTEMPTS} times during this run.`,
  details: [],
  advice: "Check the worker's log and its machine's free memory, then start the run again.",
};

/** What the attempt spent is forgotten, since its work has to be done again. */
export async function requeueStep(tx: Transaction, { id, runId }: StepRow): Promise<void> {
  await tx.step.update({
    where: { id },
    data: { status: "admitted", leaseEndsAt: null, sandboxSeconds: 0, progress: Prisma.DbNull },
  });
  await tx.run.updateMany({
    where: { id: runId, steps: { none: { status: { in: ["running", "finished"] } } } },
    data: { status: "queued", progress: Prisma.DbNull, startedAt: null },
  });
}

/** The step gives up its admission, so that others can run meanwhile. */
export async function postponeStep(tx: Transaction, step: StepRow, notBefore: Date): Promise<void> {
  await requeueStep(tx, step);
  await tx.step.update({
    where: { id: step.id },
    data: { status: "waiting", notBefore, postponedAt: step.postponedAt ?? new Date() },
  });
}

export async function loseAttempt(tx: Transaction, step: StepRow): Promise<void> {
  const lostAttempts = step.lostAttempts + 1;
  await tx.step.update({ where: { id: step.id }, data: { lostAttempts } });
  if (lostAttempts < MAX_LOST_ATTEMPTS) await requeueStep(tx, step);
  else await endRuns(tx, { id: step.runId }, { status: "failed", failure: GAVE_UP });
}
