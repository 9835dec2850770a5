import { RunFailure } from "@proctor/core";
import { isGitHubError, retryAt } from "@proctor/github";
import { requireApp } from "../app/stored-app.ts";
import { StaleAttemptError, withAttempt, type Attempt } from "./attempt.ts";
import { postponeStep } from "./transitions.ts";

const OUTAGE_PAUSE_MS = 60_000;
const LONGEST_WAIT_MS = 6 * 60 * 60_000;

/**
 * A token that reads the attempt's repository and nothing else, for an hour. It is not stored.
 * In a rate limit or an outage, the step goes back to wait and the attempt is over.
 */
export async function checkoutToken(attempt: Attempt): Promise<string> {
  const { githubId, organization } = await withAttempt(attempt, (tx) =>
    tx.repository.findUniqueOrThrow({
      where: { id: attempt.repositoryId },
      include: { organization: true },
    }),
  );
  const { client } = await requireApp();
  try {
    return await client.checkoutToken(Number(organization.installationId), Number(githubId));
  } catch (error) {
    if (!isGitHubError(error)) throw error;
    const until = error.status >= 500 ? new Date(Date.now() + OUTAGE_PAUSE_MS) : retryAt(error);
    if (until && (await postpone(attempt, until))) throw new StaleAttemptError();
    throw new RunFailure({
      kind: "checkout-failed",
      message: "GitHub did not let Proctor read the repository.",
      details: [error.message],
      advice: until
        ? "Run it again once GitHub answers."
        : "Check that the App is installed on it and not suspended, then run it again.",
    });
  }
}

function postpone(attempt: Attempt, until: Date): Promise<boolean> {
  return withAttempt(attempt, async (tx, step) => {
    const isWorthIt = until.getTime() - step.createdAt.getTime() < LONGEST_WAIT_MS;
    if (isWorthIt) await postponeStep(tx, step, until);
    return isWorthIt;
  });
}
