import { randomUUID } from "node:crypto";
import { closeQueue, connection, keyPrefix } from "./connection.ts";
import type { StepJob } from "./step-jobs.ts";

/** Points this process at the test server, under a prefix of its own. */
export async function useTestQueue(): Promise<void> {
  const url = process.env.TEST_REDIS_URL;
  if (!url) throw new Error("TEST_REDIS_URL is not set. Run the tests with `npm test`.");
  await closeQueue();
  process.env.REDIS_URL = url;
  process.env.PROCTOR_REDIS_PREFIX = `test-${randomUUID()}`;
}

/** Loses everything under the prefix, as a restart with no persistence would. */
export async function emptyQueue(): Promise<void> {
  const { redis } = connection();
  const keys = await redis.keys(`${keyPrefix()}:*`);
  if (keys.length > 0) await redis.del(keys);
}

/** In the order in which workers would get them. */
export async function waitingStepIds(): Promise<string[]> {
  const jobs = await connection().steps.getPrioritized();
  return jobs.map((job) => (job.data as { stepId: string }).stepId);
}

/** Takes the job that a free worker would get. */
export async function takeJob(): Promise<StepJob | undefined> {
  const [job] = await connection().steps.getPrioritized(0, 0);
  await job?.remove();
  return job?.data as StepJob | undefined;
}
