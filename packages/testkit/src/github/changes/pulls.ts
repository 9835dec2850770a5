import { branchesOf } from "../git/read-history.ts";
import { git } from "../git/run-git.ts";
import { pullJson } from "../json/pull.ts";
import { reviewJson } from "../json/review.ts";
import { touchPull } from "../state/pulls.ts";
import type { PullRecord, ReviewRecord } from "../state/records.ts";
import { timestamp, type World } from "../state/world.ts";
import { type Notice, repositoryNotices } from "../webhooks/notices.ts";
import type { Payload } from "../webhooks/published-payload.ts";

/** Marks the pull request as updated, and tells the Apps on its base repository. */
export function announcePull(world: World, pull: PullRecord, facts: Payload): Notice[] {
  touchPull(world, pull);
  const about = { ...facts, number: pull.number, pull_request: pullJson(world, pull) };
  return repositoryNotices(world, pull.base.repository, "pull_request", about, pull.author);
}

/** A webhook has the review's state in lower case, unlike the API. */
export function announceReview(
  world: World,
  pull: PullRecord,
  review: ReviewRecord,
  action: "submitted" | "dismissed",
): Notice[] {
  touchPull(world, pull);
  const facts = {
    action,
    review: { ...reviewJson(world, review), state: review.state.toLowerCase() },
    pull_request: pullJson(world, pull),
  };
  return repositoryNotices(
    world,
    pull.base.repository,
    "pull_request_review",
    facts,
    review.author,
  );
}

/** As on GitHub, `base.sha` catches up with its branch only when the head is read again. */
export function refreshPull({ head, base, number }: PullRecord): void {
  head.sha = tipOf(head);
  base.sha = tipOf(base);
  const refspec = `+refs/heads/${head.ref}:refs/pull/${number}/head`;
  git(base.repository.gitDir, ["fetch", "--quiet", head.repository.gitDir, refspec]);
}

export function closePull(world: World, pull: PullRecord): Notice[] {
  requireOpen(pull);
  pull.closedAt = timestamp();
  return announcePull(world, pull, { action: "closed" });
}

export function requireOpen({ closedAt, number }: PullRecord): void {
  if (closedAt !== null) throw new Error(`Pull request ${number} is closed.`);
}

export function tipOf({ repository, ref }: Pick<PullRecord["head"], "repository" | "ref">): string {
  const sha = branchesOf(repository.gitDir).get(ref);
  if (sha === undefined) throw new Error(`${repository.name} has no branch "${ref}".`);
  return sha;
}
