import type { RepositoryRow } from "@proctor/db";
import type { Role } from "../access/viewer.ts";
import type { Organization } from "../organizations/organization.ts";
import type { Run } from "../runs/run.ts";
import type { UsageAlert } from "../usage/alerts.ts";

export interface Repository {
  id: string;
  organizationId: string;
  name: string;
  /** Null for one that was added by its URL or path. */
  github: { url: string; defaultBranch: string; isPublic: boolean } | null;
  /** A git URL, an absolute path, or `example:NAME`. */
  source: string;
  createdAt: Date;
}

export interface RepositorySummary extends Repository {
  latestRun: Run | null;
  /** The newest run that has a score, which may be older than `latestRun`. */
  latestScoredRun: Run | null;
  /** On that run's branch, oldest first. */
  recentScores: number[];
  /** On that run's branch, and not dismissed. */
  openFindings: number;
}

export interface RepositoryDescription extends Repository {
  /** The viewer's. */
  role: Role;
  /** Null for one who may read the repository only because it is public. */
  organization: Organization | null;
  /** Only members get any. */
  alerts: UsageAlert[];
}

export interface RepositoryWithRuns extends Repository {
  /** The viewer's. */
  role: Role;
  /** Those that have a score. */
  branches: string[];
  /** Newest first, one page of them. */
  runs: Run[];
  /** Pass as `before` for the next page; null on the last. */
  olderRunsBefore: number | null;
}

export function toRepository(row: RepositoryRow): Repository {
  const { id, organizationId, name, source, createdAt, url, defaultBranch, isPublic } = row;
  const github = url && defaultBranch ? { url, defaultBranch, isPublic } : null;
  return { id, organizationId, name, github, source, createdAt };
}
