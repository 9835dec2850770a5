import { withAttempt, type Attempt } from "./attempt.ts";

export interface CheckedOutCommit {
  sha: string;
  branch: string;
  subject: string;
  committedAt: Date;
  /** How many ancestors it has, which orders a branch's history. */
  depth: number;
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
    commitDepth: commit.depth,
  };
  await withAttempt(attempt, (tx) => tx.run.updateMany({ where: { id: attempt.runId }, data }));
}
