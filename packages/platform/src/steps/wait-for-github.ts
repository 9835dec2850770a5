import { StaleAttemptError, withAttempt, type Attempt } from "./attempt.ts";
import { dispatchSoon } from "./dispatch-steps.ts";
import { postponeStep } from "./transitions.ts";

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;
const LONGEST_WAIT_MS = 6 * 60 * 60_000;
/** In a long outage the token fails first, and that is waited out. */
const MOST_FETCH_RETRIES = 5;

/**
 * Sends the step back to wait, until `until` or else as long again as it has waited, and ends the
 * attempt. Returns only if it has waited long enough.
 */
export async function waitForGitHub(attempt: Attempt, until?: Date | null): Promise<void> {
  const isPostponed = await withAttempt(attempt, async (tx, step) => {
    const since = step.postponedAt?.getTime() ?? Date.now();
    const pause = Math.min(FIRST_PAUSE_MS + Date.now() - since, LONGEST_PAUSE_MS);
    const notBefore = until ?? new Date(Date.now() + pause);
    const isWorthIt = notBefore.getTime() - since < LONGEST_WAIT_MS;
    if (isWorthIt) await postponeStep(tx, step, notBefore);
    return isWorthIt;
  });
  if (!isPostponed) return;
  await dispatchSoon(attempt.organizationId);
  throw new StaleAttemptError();
}

/** For when git could not fetch from GitHub, which does not say whether it is worth trying again. */
export async function retryFetch(attempt: Attempt): Promise<void> {
  const { failedFetches } = await withAttempt(attempt, (tx, { id }) =>
    tx.step.update({ where: { id }, data: { failedFetches: { increment: 1 } } }),
  );
  if (failedFetches <= MOST_FETCH_RETRIES) await waitForGitHub(attempt);
}
