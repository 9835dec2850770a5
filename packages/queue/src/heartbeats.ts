import { connection, keyPrefix } from "./connection.ts";

const indexKey = (): string => `${keyPrefix()}:workers`;
const beatKey = (workerId: string): string => `${keyPrefix()}:worker:${workerId}`;

/** Redis expires a heartbeat by its own clock, so the machines' clocks need not agree. */
export async function writeHeartbeat(workerId: string, state: object, lifeMs: number) {
  const { redis } = connection();
  await redis.set(beatKey(workerId), JSON.stringify(state), "PX", lifeMs);
  await redis.sadd(indexKey(), workerId);
}

export async function removeHeartbeat(workerId: string): Promise<void> {
  await connection().redis.del(beatKey(workerId));
}

/** The state that each live worker last wrote. */
export async function readHeartbeats(): Promise<unknown[]> {
  const { redis } = connection();
  const workerIds = await redis.smembers(indexKey());
  if (workerIds.length === 0) return [];
  const beats = await redis.mget(workerIds.map(beatKey));
  const dead = workerIds.filter((_, index) => beats[index] === null);
  if (dead.length > 0) await redis.srem(indexKey(), dead);
  return beats.filter((beat) => beat !== null).map((beat): unknown => JSON.parse(beat));
}
