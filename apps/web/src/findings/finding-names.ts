import type { DismissalKind, FindingKind, FindingSeverity, FindingState } from "@proctor/platform";

export const SEVERITIES = ["high", "medium", "low"] as const;

export const SEVERITY_NAMES: Record<FindingSeverity, string> = {
  critical: "Critical",
  high: "High",
  medium: "Medium",
  low: "Low",
};

export const KIND_NAMES: Record<FindingKind, string> = {
  fault: "Missed faults",
  check: "Stopped by checks",
  room: "Found in rooms",
};

export const STATE_NAMES: Record<FindingState | "dismissed", string> = {
  new: "New",
  still: "Still there",
  back: "Back",
  gone: "Gone",
  dismissed: "Dismissed",
};

/** Those of a missed fault, and of a room's finding. A check's finding is accepted, on its run's page. */
export const DISMISSALS: Record<
  Exclude<DismissalKind, "accepted">,
  { name: string; meaning: string; ofRooms?: true }
> = {
  equivalent: {
    name: "Equivalent",
    meaning: "The edit changes no behaviour, so no test could catch it.",
  },
  not_worth_testing: {
    name: "Not worth testing",
    meaning: "The behaviour changes, and nobody relies on it.",
  },
  not_a_problem: {
    name: "Not a problem",
    meaning: "The operator was wrong, or no real user would meet it.",
    ofRooms: true,
  },
  wont_fix: {
    name: "Not worth fixing",
    meaning: "It is real, and will stay as it is.",
    ofRooms: true,
  },
};

export function dismissalName(kind: DismissalKind): string {
  return kind === "accepted" ? "Accepted" : DISMISSALS[kind].name;
}
