import { Worker } from "bullmq";
import { type QueueName, keyPrefix, openRedis } from "./connection.ts";

export interface Consumer {
  /** Takes no more jobs, and does not wait for those in hand: Postgres knows what is still owed. */
  close(): Promise<void>;
}

export function consume<Job>(
  name: QueueName,
  concurrency: number,
  handle: (job: Job) => Promise<void>,
  onError: (error: Error) => void,
): Consumer {
  const redis = openRedis({ maxRetriesPerRequest: null });
  const worker = new Worker<Job>(name, (job) => handle(job.data), {
    connection: redis,
    prefix: keyPrefix(),
    concurrency,
  });
  worker.on("error", onError).on("failed", (_job, error) => onError(error));
  return {
    async close() {
      await worker.close(true);
      redis.disconnect();
    },
  };
}
