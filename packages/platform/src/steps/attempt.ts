import { withTenant, type StepRow, type Transaction } from "@proctor/db";
import type { StepJob } from "@proctor/queue";

/** One worker's hold on a step. */
export interface Attempt extends StepJob {
  runId: string;
  repositoryId: string;
  number: number;
}

/** A worker that has not renewed for this long is taken to be dead. */
export const LEASE_SECONDS = 30;

/** The step was given to another attempt or postponed, its run was cancelled or its repository removed. Nothing was written. */
export class StaleAttemptError extends Error {
  override readonly name = "StaleAttemptError";

  constructor() {
    super("This attempt no longer holds its step.");
  }
}

/** The one way for a worker to write: `work` runs only while the attempt still holds its step. */
export function withAttempt<T>(
  attempt: Attempt,
  work: (tx: Transaction, step: StepRow) => Promise<T>,
): Promise<T> {
  return withTenant(attempt.organizationId, async (tx) => work(tx, await holdStep(tx, attempt)));
}

export async function holdStep(tx: Transaction, attempt: Attempt): Promise<StepRow> {
  const step = await lockStep(tx, attempt.stepId);
  if (step?.status !== "running" || step.attempt !== attempt.number) throw new StaleAttemptError();
  return step;
}

/** Once admitted, a step changes only under its run's lock. */
export async function lockStep(tx: Transaction, id: string): Promise<StepRow | null> {
  await tx.$queryRaw`
    SELECT 1 FROM runs WHERE id = (SELECT run_id FROM steps WHERE id = ${id}::uuid)
    FOR NO KEY UPDATE`;
  return tx.step.findUnique({ where: { id } });
}
