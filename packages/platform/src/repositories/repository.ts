import type { RepositoryRow } from "@proctor/db";
import type { Run } from "../runs/run.ts";

export interface Repository {
  id: string;
  name: string;
  /** A git URL, an absolute path, or `example:NAME`. */
  source: string;
  createdAt: Date;
}

export interface RepositorySummary extends Repository {
  latestRun: Run | null;
  /** The newest run that has a score, which may be older than `latestRun`. */
  latestScoredRun: Run | null;
}

export interface RepositoryWithRuns extends Repository {
  /** Newest first, one page of them. */
  runs: Run[];
  /** Pass as `before` for the next page; null on the last. */
  olderRunsBefore: number | null;
}

export function toRepository({ id, name, source, createdAt }: RepositoryRow): Repository {
  return { id, name, source, createdAt };
}
