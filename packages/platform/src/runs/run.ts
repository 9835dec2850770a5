import type { Failure, Progress, Tally } from "@proctor/core";

export type RunStatus = "queued" | "running" | "succeeded" | "failed";

export interface CommitView {
  sha: string;
  branch: string;
  /** Null on a share that leaves source out. */
  subject: string | null;
  committedAt: Date;
}

/** A run as a page shows it, signed in or through a share. */
export interface RunView {
  /** Counts from 1 in each repository. */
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
}
