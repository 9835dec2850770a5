import type { Severity } from "@proctor/core";

/** `removed`: its code no longer exists. `abandoned`: a check's, whose pull request closed unmerged. */
export type GoneReason = "caught" | "removed" | "abandoned";

export type { Severity };

/**
 * A finding in one run, against the last run on that branch that examined its place. A pull
 * request's or a merge group's is against its base.
 */
export interface RunFinding {
  id: string;
  /** The fault's id in this run's report. Null when its code no longer exists. */
  faultId: string | null;
  severity: Severity;
  dismissed: boolean;
  path: string;
  description: string;
  state: "new" | "still" | "back" | "gone";
  goneReason: GoneReason | null;
  /** It counts as still there only because the base cannot say that it is new. */
  uncompared: boolean;
}
