import type { Test, TestFile } from "../baseline/baseline.ts";
import type { Fault } from "../faults/fault.ts";
import type { LaneRun } from "../lanes/lane.ts";
import type { KillerHistory } from "./killer-history.ts";
import type { Trial } from "./plan-trials.ts";

// Longer than runners' own limits, which are by default 5 s for a test and 10 s for a hook.
const SPARE_MS = 12_000;
const TIMES_USUAL = 5;
const MIN_GLANCE_MS = 20;

export interface SelectionContext {
  history: KillerHistory;
  quarantined: string[];
  keepsState: boolean;
  slowestLoadMs: number;
}

/** The run that a trial comes to, with the likeliest catchers first. */
export function selectTests(fault: Fault, trial: Trial, context: SelectionContext): LaneRun {
  const { group, reload, glance } = trial;
  const { history, quarantined, keepsState, slowestLoadMs } = context;
  const usable = trial.tests?.filter((test) => test.replayable || !glance);
  let tests = usable && history.rank(fault, usable);
  // A glance is worth only about as much time as the loading or the fork that it may save.
  if (tests && glance)
    tests = within(tests, Math.max(MIN_GLANCE_MS, keepsState ? group.loadMs : 0));
  const files = reload && trial.files ? likeliestFiles(fault, trial, history) : trial.files;
  const running = tests ?? (files ?? group.files).flatMap((file) => file.tests);
  const totalMs = running.reduce((sum, { slowestMs }) => sum + slowestMs, slowestLoadMs);
  const slowestTestMs = running.reduce(
    (slowest, { slowestMs }) => Math.max(slowest, slowestMs),
    reload ? group.loadMs : 0,
  );
  return {
    group: group.name,
    files: files?.map(({ path }) => path) ?? null,
    tests: tests?.map(({ key }) => key) ?? null,
    reload,
    reuse: glance,
    quarantined,
    usual: { slowestTestMs, loopSteps: group.loopSteps },
    quietMs: SPARE_MS + TIMES_USUAL * totalMs,
    keepsLoaded: !trial.stays,
    needsNewRunner: group.needsNewRunner,
  };
}

/** Reloading only some files is a guess ahead of reloading all, so a better guess may replace it. */
function likeliestFiles(fault: Fault, trial: Trial, history: KillerHistory): TestFile[] | null {
  const file = history.nearestKiller(fault)?.file;
  return file?.group === trial.group && !file.orderMatters ? [file] : trial.files;
}

function within(tests: readonly Test[], budgetMs: number): Test[] {
  let spent = 0;
  return tests.filter(({ ms }) => (spent += ms) <= budgetMs);
}
