import { setTimeout as sleep } from "node:timers/promises";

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
    await task().catch(onError);
    // It rejects only on the signal.
    await sleep(pauseMs, undefined, { signal }).catch(() => {});
  }
}
