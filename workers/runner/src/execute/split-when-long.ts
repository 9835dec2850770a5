import type { Progress, Shard } from "@proctor/core";
import type { SandboxSetting } from "./project-sandbox.ts";
import { type Scored, type ScorerOptions, runScorer } from "./run-scorer.ts";

export interface Splitting {
  /** The least planting that is worth a shard. */
  shardSeconds: number;
  /** When the checkout began, by `performance.now()`. Each shard repeats all that came since. */
  beganAt: number;
  /** Asks for at most this many shards, and gives the one to go on with if the run was split. */
  split: (wanted: number) => Promise<Shard | undefined>;
}

/** Of `shardSeconds`: how long to watch the pace before believing it. */
const WATCHED_SHARE = 1 / 12;

/** No shard spends longer setting up than planting, so splitting at most doubles a run's minutes. */
export function shardsWorthHaving(
  secondsLeft: number,
  setUpSeconds: number,
  shardSeconds: number,
): number {
  return Math.floor(secondsLeft / Math.max(shardSeconds, setUpSeconds));
}

/**
 * Starts on the whole score, since only its pace tells whether it is large. If it is, the run is
 * split and this worker starts again on the first shard. A small run pays nothing for this.
 */
export async function scoreOrSplit(
  setting: SandboxSetting,
  options: ScorerOptions,
  { shardSeconds, beganAt, split }: Splitting,
): Promise<Scored> {
  if (options.shard) return runScorer(setting, options);
  const wasSplit = new AbortController();
  let plantingSince: number | undefined;
  let decision: Promise<Shard | undefined> | undefined;

  function watch(progress: Progress): void {
    options.onProgress(progress);
    if (!progress.faults || decision) return;
    plantingSince ??= performance.now();
    const { secondsLeft } = progress.faults;
    const watched = (performance.now() - plantingSince) / 1000;
    if (secondsLeft === null || watched < shardSeconds * WATCHED_SHARE) return;
    const wanted = shardsWorthHaving(secondsLeft, (plantingSince - beganAt) / 1000, shardSeconds);
    decision = wanted < 2 ? Promise.resolve(undefined) : split(wanted);
    decision.then(
      (shard) => shard && wasSplit.abort(),
      (error: unknown) => wasSplit.abort(error),
    );
  }

  const signal = AbortSignal.any([setting.signal, wasSplit.signal]);
  const whole = runScorer({ ...setting, signal }, { ...options, onProgress: watch });
  await Promise.allSettled([whole]);
  const shard = await decision;
  return shard ? runScorer(setting, { ...options, shard }) : whole;
}
