import {
  type ScoreReport,
  formatScore,
  isBelowThreshold,
  isBroken,
  nothingInScope,
  projectScores,
  projectStanding,
  tallyReport,
} from "@proctor/core";
import type { ScoreOptions } from "@proctor/score";

/** Says why a run does not meet `--min-score`. With no score, only an empty scope meets it. */
export function shortfall(report: ScoreReport, minimum: number): string | undefined {
  const { score } = tallyReport(report);
  if (score === null) {
    if (nothingInScope(report)) return undefined;
    return `Faults in scope were not examined, so the minimum of ${minimum}% is not met.`;
  }
  if (score >= minimum) return undefined;
  return `The score of ${formatScore(score)} is below the minimum of ${minimum}%.`;
}

/** A line for each project that is below its threshold or, with `--keep-going`, broken. */
export function projectShortfalls(
  report: ScoreReport,
  { keepGoing, shard }: Pick<ScoreOptions, "keepGoing" | "shard">,
): string[] {
  return projectScores(report)
    .filter((project) => (!shard && isBelowThreshold(project)) || (keepGoing && isBroken(project)))
    .map((project) => `${project.name}: ${projectStanding(project)}`);
}
