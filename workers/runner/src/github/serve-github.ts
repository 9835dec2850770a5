import { setTimeout as sleep } from "node:timers/promises";
import {
  consumeInstallations,
  inTurn,
  serveInstallation,
  sweepInstallations,
} from "@proctor/platform";
import { repeat } from "../steps/repeat.ts";
import type { WorkerContext } from "../steps/run-step.ts";

const SWEEP_PAUSE_MS = 2000;
/** While a job lasts, all further news of its installation becomes one job. */
const REST_MS = 100;

/** Follows webhooks and tells GitHub of runs, beside the step in hand, until the worker is draining. */
export async function serveGitHub({ log, draining: signal }: WorkerContext): Promise<void> {
  const inHand = new Set<Promise<void>>();

  async function serve(installationId: number): Promise<void> {
    // Not the whole error, which holds the request that was refused.
    const onError = (error: unknown): void =>
      log.warn({ installationId, reason: String(error) }, "Work for GitHub is put off");
    const serving = serveInstallation(installationId, { signal, onError }).catch(onError);
    inHand.add(serving);
    await serving;
    inHand.delete(serving);
    await sleep(REST_MS);
  }

  const consumer = consumeInstallations(serve, (error) =>
    log.debug({ err: error }, "The queue reported an error"),
  );
  await repeat(() => inTurn("installations", SWEEP_PAUSE_MS, sweepInstallations), {
    pauseMs: SWEEP_PAUSE_MS,
    signal,
    onError: (error) => log.warn({ err: error }, "Could not look for GitHub's work"),
  });
  await Promise.allSettled([consumer.close(), ...inHand]);
}
