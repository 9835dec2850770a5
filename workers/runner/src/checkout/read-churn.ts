import { CHURN_DAYS, type Churn, RunFailure } from "@proctor/core";
import type { Git } from "./git.ts";
import { SOURCE } from "./set-against-base.ts";

const MOST_COMMITS = 2000;

/** Of the days before the commit, so that scoring an old one again ranks it the same. */
export async function readChurn(git: Git, committedAt: Date): Promise<Churn> {
  const since = Math.max(0, Math.floor(committedAt.getTime() / 1000) - CHURN_DAYS * 86_400);
  const log = ["log", "-z", "--format=", "--name-only", "--no-renames", "--no-merges"];
  const bounds = [`--max-age=${since}`, `--max-count=${MOST_COMMITS}`];
  const listing = await git
    .local([...log, ...bounds, "HEAD", "--", ...SOURCE])
    .catch((error: unknown) => {
      // A history too large to list costs only the ranking.
      if (error instanceof RunFailure) return { stdout: "" };
      throw error;
    });
  const churn = new Map<string, number>();
  for (const path of listing.stdout.split("\0"))
    if (path) churn.set(path, (churn.get(path) ?? 0) + 1);
  return churn;
}
