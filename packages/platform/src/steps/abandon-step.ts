import { withAttempt, type Attempt } from "./attempt.ts";
import { dispatchSoon } from "./dispatch-steps.ts";
import { loseAttempt } from "./transitions.ts";

/** Gives up an attempt that broke through a fault of ours. It counts as a dead worker's does. */
export async function abandonStep(attempt: Attempt): Promise<void> {
  await withAttempt(attempt, loseAttempt);
  await dispatchSoon(attempt.organizationId);
}
