import type { Mutant, ScoreReport } from "./report.ts";
import { verdictOf } from "./tally.ts";

/** The `statusReason` of a fault that the user did not ask about. Any other reason is a gap. */
export const outOfScope = {
  change: "Outside the change",
  only: "Not the fault asked for",
  shard: "In another shard",
} as const;

/** Why a source file has no faults in a report. */
export const unscoredFile = {
  broken: "Its project is unscored",
  noTests: "Its project has no tests",
  noRunner: "No test runner was found for it",
} as const;

const REASONS = new Set<string | undefined>(Object.values(outOfScope));

export function isOutOfScope({ statusReason }: Pick<Mutant, "statusReason">): boolean {
  return REASONS.has(statusReason);
}

/** True when there was nothing to examine, as after a change to the docs alone. */
export function nothingInScope({
  files,
  proctor,
}: Pick<ScoreReport, "files" | "proctor">): boolean {
  const isAside = (mutant: Mutant): boolean =>
    verdictOf(mutant.status) === "skipped" || isOutOfScope(mutant);
  return (
    proctor.unsampled === 0 &&
    !proctor.skippedFiles.some(({ gap }) => gap) &&
    Object.values(files).every(({ mutants }) => mutants.every(isAside))
  );
}
