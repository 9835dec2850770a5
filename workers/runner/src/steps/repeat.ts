import { setTimeout as sleep } from "node:timers/promises";

/** So that an outage does not flood the log. */
const PAUSE_AFTER_ERROR_MS = 3000;

/**
 * Runs `task` now, and again after each pause, until the signal. Runs never overlap, an error does
 * not end them, and the promise settles only once the last has.
 */
export async function repeat(
  task: () => Promise<void>,
  options: { pauseMs: number; signal: AbortSignal; onError: (error: unknown) => void },
): Promise<void> {
  const { pauseMs, signal, onError } = options;
  while (!signal.aborted) {
    let pause = pauseMs;
    try {
      await task();
    } catch (error) {
      onError(error);
      pause = Math.max(pauseMs, PAUSE_AFTER_ERROR_MS);
    }
    // It rejects only on the signal.
    await sleep(pause, undefined, { signal }).catch(() => {});
  }
}
