import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { median, percentile } from "../measure/statistics.ts";
import type { Load } from "./send-webhooks.ts";
import type { Hosted } from "./start-hosted.ts";

const RATES = [100, 200, 300, 400, 600, 800];
const SECONDS_AT_EACH = 20;
const WARM_UP = { rate: 100, seconds: 10 };

export interface LoadResult {
  rate: number;
  /** In milliseconds. */
  middle: number;
  p99: number;
  refused: number;
  isMet: boolean;
}

/**
 * Raises the rate until the limit is missed. Unless the hints are `followed`, the worker takes its jobs
 * and finds the installations paused, which leaves the cores as if it and GitHub were elsewhere.
 */
export async function timeWebhooks(
  hosted: Hosted,
  limitMs: number,
  { followed }: { followed: boolean },
): Promise<LoadResult[]> {
  const pushes = hosted.github.webhooks.deliveries.filter(({ event }) => event === "push");
  const bodies = pushes.map(({ payload }) => JSON.stringify(payload));
  const stored = async (): Promise<number> =>
    (await hosted.sql<{ count: number }>("SELECT count(*)::int FROM webhook_deliveries"))[0]
      ?.count ?? 0;

  async function send(rate: number, seconds: number): Promise<number[]> {
    // A thread of its own, since the stand-in for GitHub blocks this one.
    const workerData: Load = { ...hosted.webhook, bodies, rate, seconds };
    const sender = new Worker(join(import.meta.dirname, "send-webhooks.ts"), { workerData });
    const [times] = (await once(sender, "message")) as [number[]];
    await sender.terminate();
    await sleep(2000);
    return times;
  }

  const pausedUntil = followed ? null : new Date(Date.now() + 3_600_000);
  await hosted.sql("UPDATE organizations SET paused_until = $1", [pausedUntil]);
  await send(WARM_UP.rate, WARM_UP.seconds);
  const results: LoadResult[] = [];
  for (const rate of RATES) {
    const before = await stored();
    const times = await send(rate, SECONDS_AT_EACH);
    const refused = times.length - ((await stored()) - before);
    const p99 = percentile(times, 99);
    const isMet = p99 < limitMs && refused === 0;
    results.push({ rate, middle: median(times), p99, refused, isMet });
    if (!isMet) break;
  }
  return results;
}
