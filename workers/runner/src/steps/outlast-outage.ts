import { setTimeout as sleep } from "node:timers/promises";
import { RunFailure } from "@proctor/core";
import { StaleAttemptError, serviceHealth } from "@proctor/platform";

const PAUSE_MS = 500;

/**
 * Tries a write again until Postgres is back, so that a restart wastes no finished work. With
 * Postgres up it gets one more try, since a short outage may be over before anyone looks.
 */
export async function outlastOutage<T>(write: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (let triesLeft = 1; ;) {
    try {
      return await write();
    } catch (error) {
      if (error instanceof StaleAttemptError || error instanceof RunFailure) throw error;
      if ((await serviceHealth()).database && triesLeft-- === 0) throw error;
      await sleep(PAUSE_MS, undefined, { signal });
    }
  }
}
