import type { ModelUsage } from "../models/spending.ts";
import type { FileEdit } from "../runs/edits.ts";
import { count } from "../wording/run-text.ts";
import type { FailureGroup } from "./analysis.ts";
import type { CheckReport } from "./check-report.ts";

export interface HealAttempt {
  /** Empty where the reply could not be applied. */
  diff: string;
  /** Why it was not kept, a sentence each. None for the one that was. */
  problems: string[];
}

/** What became of one group of failures. */
export interface HealedGroup {
  group: FailureGroup;
  /** `left` is not the tests' own fault, and so was never given to the agent. */
  outcome: "healed" | "not-healed" | "left";
  /** Why it was not healed, a sentence each. */
  reasons: string[];
  attempts: HealAttempt[];
}

export interface HealReport {
  groups: HealedGroup[];
  /** What the analysis could not examine. */
  gaps: string[];
  /** Null where nothing was healed. */
  patch: { files: FileEdit[]; diff: string; check: CheckReport } | null;
  usage: ModelUsage;
}

export const HEAL_OUTCOME_TITLES: Record<HealedGroup["outcome"], string> = {
  healed: "Healed",
  "not-healed": "Not healed",
  left: "Left alone",
};

/** It holds only counts, so it is safe anywhere. */
export function healHeadline({ groups, gaps }: HealReport): string {
  const testsOf = (wanted: HealedGroup["outcome"]): number =>
    groups.flatMap(({ group, outcome }) => (outcome === wanted ? group.tests : [])).length;
  const [healed, unhealed, left] = [testsOf("healed"), testsOf("not-healed"), testsOf("left")];
  return [
    groups.length === 0 && "No test failed, so there is nothing to heal.",
    healed > 0 && `Healed ${count(healed, "test")}, with a patch that passes every gate.`,
    unhealed > 0 && `${count(unhealed, "test")} could not be healed.`,
    left > 0 && `Left ${count(left, "failure")} alone, as not plainly a test's own fault.`,
    gaps.length > 0 && "Not everything could be examined.",
  ]
    .filter(Boolean)
    .join(" ");
}
