import type { Test } from "../baseline/baseline.ts";
import type { Fault } from "../faults/fault.ts";
import type { LaneRun } from "../lanes/lane.ts";
import type { KillerHistory } from "./killer-history.ts";
import type { Trial } from "./plan-trials.ts";

// Longer than runners' own limits, which are by default 5 s for a test and 10 s for a hook.
const SPARE_MS = 12_000;
const TIMES_USUAL = 5;
const MIN_GLANCE_MS = 20;
/** Of the time that the whole group takes. */
const GUESS_SHARE = 0.15;
const SPARE_PATIENCE_MS = 250;

export interface SelectionContext {
  history: KillerHistory;
  quarantined: string[];
  keepsState: boolean;
  slowestLoadMs: number;
}

/** The run that a trial comes to, with the likeliest catchers first. */
export function selectTests(fault: Fault, trial: Trial, context: SelectionContext): LaneRun {
  const { group, reload, glance, guess } = trial;
  const { history, quarantined, keepsState, slowestLoadMs } = context;
  const usable = trial.tests?.filter((test) => test.replayable || !glance);
  let tests = usable && history.rank(fault, usable);
  // A glance is worth only about as much time as the loading or the fork that it may save.
  if (tests && glance)
    tests = within(tests, Math.max(MIN_GLANCE_MS, keepsState ? group.loadMs : 0));
  if (tests && guess) {
    const wholeMs = usualMs(group.files.flatMap((file) => file.tests));
    tests = within(tests, Math.max(MIN_GLANCE_MS, GUESS_SHARE * wholeMs));
  }
  const files =
    guess && trial.files ? history.rankFiles(fault, trial.files).slice(0, 1) : trial.files;
  const without = new Set(trial.without);
  const running =
    tests ??
    (files ?? group.files).flatMap((file) => file.tests).filter((test) => !without.has(test));
  const totalMs = running.reduce((sum, { slowestMs }) => sum + slowestMs, slowestLoadMs);
  const slowestTestMs = running.reduce(
    (slowest, { slowestMs }) => Math.max(slowest, slowestMs),
    reload ? group.loadMs : 0,
  );
  return {
    group: group.name,
    files: files?.map(({ path }) => path) ?? null,
    tests: tests?.map(({ key }) => key) ?? null,
    without: [...without].map(({ key }) => key),
    reload,
    reuse: glance,
    quarantined,
    usual: { slowestTestMs, loopSteps: group.loopSteps },
    quietMs: SPARE_MS + TIMES_USUAL * totalMs,
    // Only in an order of Proctor's own can another test be tried first.
    patienceMs: tests ? SPARE_PATIENCE_MS + TIMES_USUAL * (totalMs - slowestLoadMs) : null,
    keepsLoaded: !trial.stays,
    needsNewRunner: group.needsNewRunner,
  };
}

/** What these tests take when no fault slows them. */
export function usualMs(tests: readonly Test[]): number {
  return tests.reduce((sum, { ms, slowestMs }) => sum + Math.min(ms, slowestMs), 0);
}

function within(tests: readonly Test[], budgetMs: number): Test[] {
  let spent = 0;
  return tests.filter(({ ms }) => (spent += ms) <= budgetMs);
}
