import { moveBranch } from "../changes/move-branch.ts";
import { requireOpen, tipOf } from "../changes/pulls.ts";
import { describeCommit } from "../git/read-history.ts";
import { writeMerge } from "../git/write-merge.ts";
import type { PullRecord } from "../state/records.ts";
import { repositoryNotices } from "../webhooks/notices.ts";
import type { Payload } from "../webhooks/published-payload.ts";
import type { Stage } from "./stage.ts";

export interface MergeGroup {
  readonly headSha: string;
  /** In full: `refs/heads/gh-readonly-queue/…`. */
  readonly headRef: string;
  readonly baseSha: string;
  destroy(reason?: "dequeued" | "invalidated" | "merged"): Promise<void>;
}

export async function enqueuePull(
  { world, send }: Stage,
  pull: PullRecord,
  behind?: MergeGroup,
): Promise<MergeGroup> {
  requireOpen(pull);
  const { repository, ref } = pull.base;
  const baseSha = behind?.headSha ?? tipOf(pull.base);
  const message = `Merge pull request #${pull.number}`;
  const headSha = writeMerge(repository.gitDir, { into: baseSha, from: pull.head.sha, message });
  const branch = `gh-readonly-queue/${ref}/pr-${pull.number}-${baseSha}`;
  const group = {
    head_sha: headSha,
    head_ref: `refs/heads/${branch}`,
    base_sha: baseSha,
    base_ref: `refs/heads/${ref}`,
    head_commit: describeCommit(repository.gitDir, headSha),
  };
  const moveAndAnnounce = (sha: string | null, facts: Payload) =>
    send([
      ...moveBranch(world, repository, branch, sha),
      ...repositoryNotices(world, repository, "merge_group", { ...facts, merge_group: group }),
    ]);

  await moveAndAnnounce(headSha, { action: "checks_requested" });
  return {
    headSha,
    headRef: group.head_ref,
    baseSha,
    destroy: (reason = "dequeued") => moveAndAnnounce(null, { action: "destroyed", reason }),
  };
}
