import { RunFailure } from "@proctor/core";
import { isGitHubError, retryAt } from "@proctor/github";
import { requireApp } from "../app/stored-app.ts";
import { withAttempt, type Attempt } from "./attempt.ts";
import { waitForGitHub } from "./wait-for-github.ts";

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
    const until = retryAt(error);
    const willPass = Boolean(until) || error.status >= 500;
    if (willPass) await waitForGitHub(attempt, until);
    throw new RunFailure({
      kind: "checkout-failed",
      message: "GitHub did not let Proctor read the repository.",
      details: [error.message],
      advice: willPass
        ? "Run it again once GitHub answers."
        : "Check that the App is installed on it and not suspended, then run it again.",
    });
  }
}
