import type { Change } from "@proctor/core";
import { toBlob, writeBlobs } from "@proctor/db";
import { withAttempt, type Attempt } from "./attempt.ts";

export interface CheckedOutCommit {
  sha: string;
  branch: string;
  subject: string;
  committedAt: Date;
  /** How many ancestors it has, which orders the history of a branch that is not on GitHub. */
  depth: number;
  /** For a pull request or a merge group. */
  change?: Change;
}

const MAX_SUBJECT_LENGTH = 500;
const LAST_STORABLE_TIME = Date.UTC(9999, 0);

export async function recordCommit(attempt: Attempt, commit: CheckedOutCommit): Promise<void> {
  // Git accepts any number as a commit's time.
  const time = commit.committedAt.getTime();
  const data = {
    commitSha: commit.sha,
    branch: commit.branch,
    commitSubject: commit.subject.slice(0, MAX_SUBJECT_LENGTH),
    committedAt: time >= 0 && time <= LAST_STORABLE_TIME ? commit.committedAt : new Date(),
  };
  await withAttempt(attempt, async (tx) => {
    const where = { id: attempt.runId };
    const change = commit.change && toBlob(commit.change);
    if (change) await writeBlobs(tx, attempt, [change]);
    await tx.run.updateMany({ where, data: { ...data, changeHash: change?.hash ?? null } });
    await tx.run.updateMany({
      where: { ...where, origin: "branch", position: null },
      data: { position: commit.depth },
    });
  });
}
