import type { Progress } from "@proctor/core";
import {
  LEASE_SECONDS,
  StaleAttemptError,
  recordProgress,
  renewLease,
  type Attempt,
} from "@proctor/platform";
import type { Logger } from "pino";
import { repeat } from "./repeat.ts";

const RENEWAL_PAUSE_MS = (LEASE_SECONDS * 1000) / 10;
const PROGRESS_PAUSE_MS = 400;

export interface KeptAttempt extends AsyncDisposable {
  /** Aborts once the step is no longer this attempt's. */
  lost: AbortSignal;
  /** May be called at any rate: only the latest is written, a few times a second. */
  report: (progress: Progress) => void;
}

/** Renews the attempt's lease and writes its progress, until disposed of. */
export function keepAttempt(
  attempt: Attempt,
  sandboxSeconds: () => number,
  log: Logger,
): KeptAttempt {
  const lost = new AbortController();
  const done = new AbortController();
  const signal = AbortSignal.any([lost.signal, done.signal]);
  function onError(error: unknown): void {
    if (error instanceof StaleAttemptError) lost.abort(error);
    else log.warn({ err: error }, "Could not write to the run");
  }

  let unwritten: Progress | undefined;
  async function writeProgress(): Promise<void> {
    const progress = unwritten;
    unwritten = undefined;
    if (progress) await recordProgress(attempt, progress);
  }

  const loops = Promise.all([
    repeat(() => renewLease(attempt, sandboxSeconds()), {
      pauseMs: RENEWAL_PAUSE_MS,
      signal,
      onError,
    }),
    repeat(writeProgress, { pauseMs: PROGRESS_PAUSE_MS, signal, onError }),
  ]);
  return {
    lost: lost.signal,
    report(progress) {
      unwritten = progress;
    },
    async [Symbol.asyncDispose]() {
      done.abort();
      await loops;
    },
  };
}
