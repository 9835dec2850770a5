import { RunFailure } from "@proctor/core";
import { isGitHubError } from "@proctor/github";
import { requireApp } from "../app/stored-app.ts";
import { withAttempt, type Attempt } from "./attempt.ts";

/** A token that reads the attempt's repository and nothing else, for an hour. It is not stored. */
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
    // An outage is worth another attempt; a refusal is not.
    if (!isGitHubError(error) || error.status >= 500) throw error;
    throw new RunFailure({
      kind: "checkout-failed",
      message: "GitHub did not let Proctor read the repository.",
      details: [error.message],
      advice: "Check that the App is installed on it and not suspended, then run it again.",
    });
  }
}
