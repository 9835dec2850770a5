import { RateLimiterRedis, RateLimiterRes } from "rate-limiter-flexible";
import { connection, keyPrefix } from "./connection.ts";

/** At most `count` in a window that opens with the first of them. */
export interface RateLimit {
  name: string;
  count: number;
  seconds: number;
}

/** A server that hangs is left alone for this long, so that not every request waits for it. */
const REST_MS = 10_000;

const states = new WeakMap<
  object,
  { limiters: Map<string, RateLimiterRedis>; restUntil: number }
>();

/** Counts one, across all processes. Returns the seconds to wait, or null, as it does with Redis away. */
export async function countAgainst(limit: RateLimit, client: string): Promise<number | null> {
  const { redis } = connection();
  const state = states.get(redis) ?? {
    limiters: new Map<string, RateLimiterRedis>(),
    restUntil: 0,
  };
  states.set(redis, state);
  if (redis.status !== "ready" || Date.now() < state.restUntil) return null;

  const limiter =
    state.limiters.get(limit.name) ??
    new RateLimiterRedis({
      storeClient: redis,
      keyPrefix: `${keyPrefix()}:rate:${limit.name}`,
      points: limit.count,
      duration: limit.seconds,
    });
  state.limiters.set(limit.name, limiter);
  try {
    await limiter.consume(client);
  } catch (refusal) {
    if (refusal instanceof RateLimiterRes) return Math.ceil(refusal.msBeforeNext / 1000) || 1;
    state.restUntil = Date.now() + REST_MS;
  }
  return null;
}
