import type { BySeverity, TrendPoint } from "./trends.ts";

export interface ScoredRun {
  id: string;
  number: number;
  at: Date;
  score: number | null;
}

/** What each run did to the findings, by its id. A run that did nothing is absent. */
export interface Movements {
  opened: Map<string, BySeverity>;
  gone: Map<string, BySeverity & { caught: number }>;
}

export const MAX_POINTS = 60;
const NONE = { high: 0, medium: 0, low: 0, caught: 0 };

/**
 * Where a period starts in a history. It is an unbroken stretch at the end, so scoring an old commit
 * again does not pull all that followed it into this week.
 */
export function periodStart(history: ScoredRun[], since: Date | null): number {
  return since === null ? 0 : history.findLastIndex(({ at }) => at < since) + 1;
}

/** The history from `start` on. Runs share points evenly, counting back from the last. */
export function trendPoints(history: ScoredRun[], start: number, moves: Movements): TrendPoint[] {
  const runsAPoint = Math.ceil((history.length - start) / MAX_POINTS);
  const points: TrendPoint[] = [];
  const open = { high: 0, medium: 0, low: 0 };
  for (const [index, { id, number, at, score }] of history.entries()) {
    const opened = moves.opened.get(id) ?? NONE;
    const gone = moves.gone.get(id) ?? NONE;
    open.high += opened.high - gone.high;
    open.medium += opened.medium - gone.medium;
    open.low += opened.low - gone.low;
    if (index < start) continue;

    const startsPoint = index === start || (history.length - index) % runsAPoint === 0;
    const soFar = startsPoint ? undefined : points.pop();
    points.push({
      firstNumber: soFar?.firstNumber ?? number,
      previousNumber: soFar ? soFar.previousNumber : (history[index - 1]?.number ?? null),
      runId: id,
      number,
      at,
      score,
      open: { ...open },
      // What the first run found was there already, and would dwarf every change since.
      opened: (soFar?.opened ?? 0) + (index === 0 ? 0 : total(opened)),
      caught: (soFar?.caught ?? 0) + gone.caught,
      removed: (soFar?.removed ?? 0) + total(gone) - gone.caught,
    });
  }
  return points;
}

function total({ high, medium, low }: BySeverity): number {
  return high + medium + low;
}
