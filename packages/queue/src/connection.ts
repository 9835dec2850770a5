import { Queue } from "bullmq";
import { Redis, type RedisOptions } from "ioredis";

export type QueueName = "steps" | "installations";

interface Connection extends Record<QueueName, Queue> {
  redis: Redis;
}

// A bundler may load this module once for each route; the connection must still be one.
const shared = globalThis as { proctorQueue?: Connection | undefined };

/** Lets several installations share one server. */
export function keyPrefix(): string {
  return process.env.PROCTOR_REDIS_PREFIX || "proctor";
}

export function openRedis(options: Pick<RedisOptions, "maxRetriesPerRequest" | "commandTimeout">) {
  const url = process.env.REDIS_URL;
  if (!url) throw new Error("REDIS_URL is not set.");
  const redis = new Redis(url, options);
  // It reconnects by itself, and an outage is reported by the commands that it fails.
  return redis.on("error", () => {});
}

/** Opened on first use. While Redis is away its commands fail within seconds, and never hang. */
export function connection(): Connection {
  if (shared.proctorQueue) return shared.proctorQueue;
  const redis = openRedis({ maxRetriesPerRequest: 1, commandTimeout: 3000 });
  const open = (name: QueueName): Queue =>
    new Queue(name, {
      connection: redis,
      prefix: keyPrefix(),
      skipWaitingForReady: true,
      skipVersionCheck: true,
      // Postgres remembers outcomes. A job left here would block its id from being added again.
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    }).on("error", () => {});
  shared.proctorQueue = { redis, steps: open("steps"), installations: open("installations") };
  return shared.proctorQueue;
}

export async function closeQueue(): Promise<void> {
  const open = shared.proctorQueue;
  shared.proctorQueue = undefined;
  await Promise.all([open?.steps.close(), open?.installations.close()]);
  open?.redis.disconnect();
}
