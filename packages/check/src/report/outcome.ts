import type { CheckFinding } from "@proctor/core";

/** A finding as a gate gives it. The report adds the rest, and cuts long text. */
export interface Found extends Omit<CheckFinding, "id" | "gate"> {
  /** What else it is about, where it shows no code. Like the code, it is part of the id. */
  digest?: string;
}

/** What one gate saw. A blocking finding fails it; else anything missing leaves it incomplete. */
export interface Outcome {
  /** What it looked at, as a phrase: "3 tests in 2 files". */
  summary: string;
  found: Found[];
  missing: string[];
}
