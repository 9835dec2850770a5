/** `removed`: the fault's code no longer exists. */
export type GoneReason = "caught" | "removed";

/** A finding in one run, against the last run on that branch that examined its place. */
export interface RunFinding {
  id: string;
  path: string;
  description: string;
  state: "new" | "still" | "back" | "gone";
  goneReason: GoneReason | null;
}
