import type { DismissalKind, FindingKind, FindingState, Severity } from "@proctor/platform";

export const SEVERITIES = ["high", "medium", "low"] as const;

export const SEVERITY_NAMES: Record<Severity, string> = {
  high: "High",
  medium: "Medium",
  low: "Low",
};

export const KIND_NAMES: Record<FindingKind, string> = {
  fault: "Missed faults",
  check: "Stopped by checks",
};

export const STATE_NAMES: Record<FindingState | "dismissed", string> = {
  new: "New",
  still: "Still there",
  back: "Back",
  gone: "Gone",
  dismissed: "Dismissed",
};

/** Those of a missed fault. A check's finding is accepted, on its run's page. */
export const DISMISSALS: Record<
  Exclude<DismissalKind, "accepted">,
  { name: string; meaning: string }
> = {
  equivalent: {
    name: "Equivalent",
    meaning: "The edit changes no behaviour, so no test could catch it.",
  },
  not_worth_testing: {
    name: "Not worth testing",
    meaning: "The behaviour changes, and nobody relies on it.",
  },
};

export function dismissalName(kind: DismissalKind): string {
  return kind === "accepted" ? "Accepted" : DISMISSALS[kind].name;
}
