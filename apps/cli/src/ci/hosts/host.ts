import type { Analysis, CheckFinding } from "@proctor/core";
import type { Thread } from "../threads/thread.ts";

export type Variables = Readonly<Record<string, string | undefined>>;

/** What Proctor needs to know of the CI job that it runs in. */
export interface CiJob {
  /** Where the change is to be merged. Undefined for a job of a branch. */
  base?: { branch: string; commit?: string | undefined } | undefined;
  /** The job's page. */
  url?: string | undefined;
  /** Undefined with no pull request or no token. */
  thread?: Thread | undefined;
  /** Shows a file of Markdown on the job's page. */
  showSummary?: (path: string) => void;
  /** A line for the log, which marks a finding's place in the change. */
  annotation?: (finding: CheckFinding) => string;
  /** What a job of the default branch stored for this commit. */
  storedAnalysis?: (commit: string) => Promise<Analysis | undefined>;
}

/** Undefined where the variables are not this service's. */
export type CiHost = (env: Variables, token: string | undefined) => CiJob | undefined;
