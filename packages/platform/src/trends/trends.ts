import type { RankedFault, Tally } from "@proctor/core";
import type { Severity } from "../findings/finding.ts";
import type { BranchChoice } from "../history/branches.ts";
import type { ProjectSummary } from "../reports/report-views.ts";
import type { Run } from "../runs/run.ts";
import type { FindingKind } from "../triage/finding-summary.ts";
import type { CheckTrend } from "./check-trend.ts";
import type { RoomTrend } from "./room-trend.ts";

export type BySeverity = Record<Severity, number>;

/** One run, or several in a row where a period has too many to draw. */
export interface TrendPoint {
  firstNumber: number;
  /** The number of the scored run before the first. Null at the start of the branch's history. */
  previousNumber: number | null;
  /** These are of the last run. */
  runId: string;
  number: number;
  at: Date;
  score: number | null;
  open: BySeverity;
  /** These are of all of them. */
  opened: number;
  caught: number;
  removed: number;
}

/** Dismissed findings are left out of every count but their own. */
export interface Trends extends BranchChoice {
  /** The last scored run in the branch's history, whatever the period. */
  head: Run | null;
  /** In the order of history. */
  points: TrendPoint[];
  runsInPeriod: number;
  /** The score that the period began with. Null where there is nothing to compare the head with. */
  startingScore: number | null;
  open: (BySeverity & { kind: FindingKind })[];
  dismissed: number;
  /** The findings of checks, in the pull requests into the branch. */
  checks: CheckTrend & Pick<Trends, "open">;
  /** Null for a reader, and before any room has been judged. */
  rooms: RoomTrend | null;
  /** The head's findings that are most worth fixing, by their ids. */
  shortlist: RankedFault[];
  /** The head's faults that its sample left out. */
  unsampled: number;
  /** As the head has them, each with its score at every point. */
  projects: (ProjectSummary & { scores: (number | null)[] })[];
  /** Those with the most open findings. The tally is the head's, if it has the file. */
  weakestFiles: { path: string; open: number; tally: Tally | null }[];
}
