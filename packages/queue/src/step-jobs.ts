import { Worker } from "bullmq";
import { STEP_QUEUE, connection, keyPrefix, openRedis } from "./connection.ts";

/** All that Redis knows of a step. */
export interface StepJob {
  organizationId: string;
  stepId: string;
}

export interface StepConsumer {
  /** Takes no more jobs, and does not wait for those in hand: Postgres knows what is still owed. */
  close(): Promise<void>;
}

/**
 * Adding a step twice at one attempt adds one job. The attempt is in the id so that the job of a
 * dead worker, which Redis still holds as active, does not keep the next one out.
 */
export async function enqueueSteps(steps: (StepJob & { attempt: number })[]): Promise<void> {
  if (steps.length === 0) return;
  await connection().steps.addBulk(
    steps.map(({ organizationId, stepId, attempt }) => ({
      name: "step",
      data: { organizationId, stepId },
      opts: { jobId: `${stepId}-${attempt}` },
    })),
  );
}

/** Takes one job at a time, since a score uses every core. A job may be delivered twice. */
export function consumeSteps(
  handle: (job: StepJob) => Promise<void>,
  onError: (error: Error) => void,
): StepConsumer {
  const redis = openRedis({ maxRetriesPerRequest: null });
  const worker = new Worker<StepJob>(STEP_QUEUE, (job) => handle(job.data), {
    connection: redis,
    prefix: keyPrefix(),
  });
  worker.on("error", onError).on("failed", (_job, error) => onError(error));
  return {
    async close() {
      await worker.close(true);
      redis.disconnect();
    },
  };
}
