import { PER_PAGE } from "../octokit.ts";
import { mayWrite, type RepositoryClient } from "./repositories.ts";

/** A review that only comments leaves its author's last word as it was. */
const DECIDING = new Set(["APPROVED", "CHANGES_REQUESTED", "DISMISSED"]);

/**
 * The login of a person with write access, not the pull request's author, whose last word on it is
 * an approval of this very commit. Null if there is none.
 */
export async function findApprover(
  client: RepositoryClient,
  pull: { number: number; sha: string; authorId: number | null },
): Promise<string | null> {
  // They come oldest first.
  const reviews = await client.octokit.paginate(
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews",
    { ...client.at, pull_number: pull.number, per_page: PER_PAGE },
  );
  const lastWords = new Map(
    reviews.filter(({ state }) => DECIDING.has(state)).map((review) => [review.user?.id, review]),
  );
  for (const { state, commit_id: sha, user } of lastWords.values()) {
    if (state !== "APPROVED" || sha !== pull.sha || user?.type !== "User") continue;
    if (Number(user.id) !== pull.authorId && (await mayWrite(client, user.login)))
      return user.login;
  }
  return null;
}
