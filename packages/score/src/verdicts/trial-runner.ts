import type { RunResult } from "@proctor/runners";
import type { Baseline, Test } from "../baseline/baseline.ts";
import { passed } from "../baseline/survey-group.ts";
import type { Fault } from "../faults/fault.ts";
import type { Lane, LaneRun } from "../lanes/lane.ts";
import { KillerHistory } from "./killer-history.ts";
import type { Trial } from "./plan-trials.ts";

// Longer than a runner's own limit on one test, which is 5 s by default.
const SPARE_MS = 7_000;
const TIMES_USUAL = 5;
const MIN_GLANCE_MS = 10;

export type TrialOutcome =
  | { kind: "passed" | "endless" | "needs-reload" | "crashed" | "deadline" }
  | { kind: "caught"; killer: Test | undefined }
  /** The selection fails with no fault too, even in a new runner. */
  | { kind: "unreliable"; test: Test | undefined };

/** Runs trials, and takes a failure for a catch only once the same tests pass with the fault off. */
export class TrialRunner {
  readonly #baseline: Baseline;
  readonly #history = new KillerHistory();
  readonly #passedControls = new Set<string>();
  readonly #slowestLoadMs: number;
  #quarantined: string[];

  constructor(baseline: Baseline) {
    this.#baseline = baseline;
    this.#slowestLoadMs = baseline.groups.reduce(
      (slowest, { loadMs }) => Math.max(slowest, loadMs),
      0,
    );
    this.#quarantined = [...baseline.tests.values()]
      .filter((test) => test.flaky)
      .map((test) => test.key);
  }

  quarantine(test: Test): void {
    test.flaky = true;
    this.#quarantined = [...this.#quarantined, test.key];
  }

  async run(lane: Lane, fault: Fault, trial: Trial): Promise<TrialOutcome> {
    const selection = this.#select(fault, trial);
    if (selection.tests?.length === 0) return { kind: "passed" };
    const result = await this.#runFault(lane, fault, selection);
    if (result.ending !== "finished") {
      lane.unload();
      return { kind: result.ending };
    }
    if (result.failures.length === 0) return { kind: "passed" };

    const killer = this.#firstFailed(result);
    const control =
      killer && trial.tests ? { ...selection, tests: [killer.key], reload: false } : selection;
    if (await this.#controlPasses(lane, control)) return this.#caught(fault, killer);
    lane.unload();
    return trial.glance ? { kind: "passed" } : this.#runClean(lane, fault, selection);
  }

  async #runFault(lane: Lane, fault: Fault, selection: LaneRun): Promise<RunResult> {
    const wasNew = lane.isNew;
    const result = await lane.run({ ...selection, fault });
    // Either may be an earlier run's doing: an error from its timers, or a module that stayed loaded.
    const strayOnly = result.failures.length > 0 && result.failures.every(({ stray }) => stray);
    const neverRan = passed(result) && selection.reload && !result.faultRan;
    if (wasNew || !(strayOnly || neverRan)) return result;
    await lane.forget();
    return lane.run({ ...selection, fault });
  }

  /** Something leaked, from this fault's run or an earlier one. Starts afresh, with the control first. */
  async #runClean(lane: Lane, fault: Fault, selection: LaneRun): Promise<TrialOutcome> {
    await lane.forget();
    let control = await lane.run(selection);
    if (!passed(control)) {
      await lane.close();
      control = await lane.run(selection);
    }
    if (!passed(control)) return { kind: "unreliable", test: this.#firstFailed(control) };
    await lane.forget();
    const result = await lane.run({ ...selection, fault });
    await lane.forget();
    if (result.ending !== "finished") return { kind: result.ending };
    return passed(result) ? { kind: "passed" } : this.#caught(fault, this.#firstFailed(result));
  }

  async #controlPasses(lane: Lane, control: LaneRun): Promise<boolean> {
    const key = JSON.stringify([control.group, control.reload, control.files, control.tests]);
    if (!lane.mayBeTainted && this.#passedControls.has(key)) return true;
    if (!passed(await lane.run(control))) return false;
    this.#passedControls.add(key);
    return true;
  }

  #caught(fault: Fault, killer: Test | undefined): TrialOutcome {
    if (killer) this.#history.add(fault, killer);
    return { kind: "caught", killer };
  }

  #firstFailed({ failures: [first] }: RunResult): Test | undefined {
    return first?.key ? this.#baseline.tests.get(first.key) : undefined;
  }

  #select(fault: Fault, { group, files, tests, reload, glance }: Trial): LaneRun {
    const ranked = tests && this.#history.rank(fault, tests);
    // A glance is worth only about as much time as the loading that it may save.
    const chosen =
      ranked && glance ? within(ranked, Math.max(MIN_GLANCE_MS, group.loadMs)) : ranked;
    const running = chosen ?? (files ?? group.files).flatMap((file) => file.tests);
    const totalMs = running.reduce((sum, { ms }) => sum + ms, this.#slowestLoadMs);
    const slowestTestMs = running.reduce(
      (slowest, { ms }) => Math.max(slowest, ms),
      reload ? group.loadMs : 0,
    );
    return {
      group: group.name,
      files: files?.map(({ path }) => path) ?? null,
      tests: chosen?.map(({ key }) => key) ?? null,
      reload,
      quarantined: this.#quarantined,
      usual: { slowestTestMs, loopSteps: group.loopSteps },
      quietMs: SPARE_MS + TIMES_USUAL * totalMs,
      keepsLoaded: group.replayable && tests !== null,
      needsNewRunner: group.needsNewRunner,
    };
  }
}

function within(tests: readonly Test[], budgetMs: number): Test[] {
  let spent = 0;
  return tests.filter(({ ms }) => (spent += ms) <= budgetMs);
}
