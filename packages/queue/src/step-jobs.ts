import { connection } from "./connection.ts";
import { type Consumer, consume } from "./consume.ts";

/** All that Redis knows of a step. */
export interface StepJob {
  organizationId: string;
  stepId: string;
}

export interface OwedStep extends StepJob {
  /** How many times it has been claimed. */
  attempt: number;
}

/** The attempt is in the id so that a dead worker's job, still held as active, keeps no later one out. */
function jobIdOf({ stepId, attempt }: OwedStep): string {
  return `${stepId}-${attempt}`;
}

/** Adding a step twice at one attempt adds one job, which takes the later priority. */
export async function enqueueSteps(owed: (OwedStep & { priority: number })[]): Promise<void> {
  const { steps } = connection();
  await Promise.all(
    owed.map(async (step) => {
      const { organizationId, stepId, priority } = step;
      const jobId = jobIdOf(step);
      const job = await steps.getJob(jobId);
      if (!job) await steps.add("step", { organizationId, stepId }, { jobId, priority });
      // It rejects for a job that has just been done.
      else if (job.priority !== priority) await job.changePriority({ priority }).catch(() => {});
    }),
  );
}

/** A job that a worker has already taken is left to find its step not owed. */
export async function withdrawSteps(withdrawn: OwedStep[]): Promise<void> {
  await Promise.all(withdrawn.map((step) => connection().steps.remove(jobIdOf(step))));
}

/** How many jobs go before the step's. Undefined where it has none that waits. */
export async function jobsAhead(step: OwedStep): Promise<number | undefined> {
  const { redis, steps } = connection();
  return (await redis.zrank(steps.toKey("prioritized"), jobIdOf(step))) ?? undefined;
}

/** Takes one job at a time, since a score uses every core. A job may be delivered twice. */
export function consumeSteps(
  handle: (job: StepJob) => Promise<void>,
  onError: (error: Error) => void,
): Consumer {
  return consume("steps", 1, handle, onError);
}

/** How many steps wait for a worker, and how many are in one's hands. */
export async function queueDepth(): Promise<{ waiting: number; active: number }> {
  const counts = await connection().steps.getJobCounts("waiting", "prioritized", "active");
  return { waiting: (counts.waiting ?? 0) + (counts.prioritized ?? 0), active: counts.active ?? 0 };
}
