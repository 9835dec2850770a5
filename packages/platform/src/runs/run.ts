import type { CheckVerdict, Failure, Progress, Tally } from "@proctor/core";
import type { RunRow } from "@proctor/db";

export type RunStatus = "held" | "queued" | "running" | "succeeded" | "failed" | "cancelled";

export interface CommitView {
  sha: string;
  branch: string;
  /** Null on a share that leaves source out. */
  subject: string | null;
  committedAt: Date;
}

/** A run as a page shows it, signed in or through a share. */
export interface RunView {
  /** Counts from 1 for each kind of run in a repository. */
  number: number;
  repositoryName: string;
  status: RunStatus;
  /** Only while running. */
  progress: Progress | null;
  /** Null until the checkout. */
  commit: CommitView | null;
  /** Only when succeeded. */
  tally: Tally | null;
  /** Only when failed. */
  failure: Failure | null;
  createdAt: Date;
  startedAt: Date | null;
  finishedAt: Date | null;
}

export interface Run extends RunView {
  id: string;
  repositoryId: string;
  kind: RunRow["kind"];
  origin: RunRow["origin"];
  /** For a follow-up, the score or check whose commit it works on. */
  scoredRunId: string | null;
  /** Known before the checkout, on GitHub. */
  branch: string | null;
  pullRequest: { number: number; url: string } | null;
  /** Why it was cancelled, as a sentence. */
  cancellation: string | null;
  /** A check's, once its static gates have run. */
  verdict: CheckVerdict | null;
}

/** Whether it has a place in a history: a branch's, or that of a series of uploads. */
export function isInSeries({ origin }: Pick<RunRow, "origin">): boolean {
  return origin === "branch" || origin === "upload";
}

/** Such as `run 3` for a score, and `tests run 1`. */
export function runName({ kind, number }: Pick<RunRow, "kind" | "number">): string {
  return kind === "score" ? `run ${number}` : `${kind} run ${number}`;
}

export function toRun(row: RunRow, repository: { name: string; url: string | null }): Run {
  const { commitSha: sha, branch, commitSubject: subject, committedAt, pullNumber } = row;
  return {
    id: row.id,
    repositoryId: row.repositoryId,
    repositoryName: repository.name,
    kind: row.kind,
    origin: row.origin,
    scoredRunId: row.scoredRunId,
    branch,
    pullRequest:
      pullNumber === null
        ? null
        : { number: pullNumber, url: `${repository.url}/pull/${pullNumber}` },
    cancellation: row.cancellation,
    verdict: row.verdict,
    number: row.number,
    status: row.status,
    progress: row.progress as Progress | null,
    commit: sha && branch !== null && committedAt ? { sha, branch, subject, committedAt } : null,
    tally: row.tally as Tally | null,
    failure: row.failure as Failure | null,
    createdAt: row.createdAt,
    startedAt: row.startedAt,
    finishedAt: row.finishedAt,
  };
}
