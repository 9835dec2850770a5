import { connection } from "./connection.ts";
import { type Consumer, consume } from "./consume.ts";

/** All that Redis knows of a step. */
export interface StepJob {
  organizationId: string;
  stepId: string;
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
): Consumer {
  return consume("steps", 1, handle, onError);
}

/** How many steps wait for a worker, and how many are in one's hands. */
export async function queueDepth(): Promise<{ waiting: number; active: number }> {
  const counts = await connection().steps.getJobCounts("waiting", "prioritized", "active");
  return { waiting: (counts.waiting ?? 0) + (counts.prioritized ?? 0), active: counts.active ?? 0 };
}
