import type { RunResult } from "@proctor/runners";
import type { Baseline, Test } from "../baseline/baseline.ts";
import { isFlakyAlone, passed } from "../baseline/flaky-tests.ts";
import type { Fault } from "../faults/fault.ts";
import type { Lane, LaneRun } from "../lanes/lane.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { KillerHistory } from "./killer-history.ts";
import type { Trial } from "./plan-trials.ts";
import { type SelectionContext, selectTests, usualMs } from "./select-tests.ts";

const EXTRA_RUN_MS = 30;
const WHOLE_CONTROL_MS = 100;
const SLOW_FAILURE_MS = 250;
const TIMES_USUAL = 5;
/** What a test that was given up on is expected to cost, which puts it behind all quick ones. */
const STALLED_MS = 5_000;

export type TrialOutcome =
  | { kind: "passed" | "endless" | "needs-reload" | "crashed" | "deadline" }
  | { kind: "caught"; killer: Test | undefined }
  | { kind: "flaky"; test: Test }
  /** The selection fails with no fault too, even in a new runner. */
  | { kind: "unreliable"; test: Test | undefined };

/** Runs trials, and takes a failure for a catch only once the same tests pass with the fault off. */
export class TrialRunner {
  readonly #baseline: Baseline;
  readonly #context: SelectionContext;
  /** Tests that once misled a glance. A second time, and they are left out of glances. */
  readonly #doubted = new Set<Test>();
  /** Tests that a fault kept waiting. Each time one is added, the others get their turn first. */
  readonly #stalled = new Set<Test>();
  /** For each control, how many leaks each lane had seen when it passed there. */
  readonly #passedControls = new Map<string, Map<Lane, number>>();

  /** Flaky tests are likely here, so a catch must also happen again. */
  readonly #isWary: boolean;
  readonly #killers = new Set<Test>();

  constructor(baseline: Baseline, history: KillerHistory, { runner, backing }: Workbench) {
    const { keepsState } = runner;
    this.#baseline = baseline;
    this.#isWary = baseline.isSlow || backing.data.length > 0;
    this.#context = {
      history,
      keepsState,
      slowestLoadMs: baseline.groups.reduce((slowest, { loadMs }) => Math.max(slowest, loadMs), 0),
      quarantined: [...baseline.tests.values()].filter(({ flaky }) => flaky).map(({ key }) => key),
    };
  }

  quarantine(test: Test): void {
    test.flaky = true;
    this.#context.quarantined = [...this.#context.quarantined, test.key];
  }

  async run(lane: Lane, fault: Fault, trial: Trial): Promise<TrialOutcome> {
    const selection = selectTests(fault, trial, this.#context);
    if (selection.tests?.length === 0) return { kind: "passed" };
    const patient = { ...selection, patienceMs: null };
    const stallsKnown = this.#stalled.size;
    let result = await this.#runFault(lane, fault, selection, trial);
    const stalled = result.stalled ? this.#baseline.tests.get(result.stalled) : undefined;
    if (stalled) {
      if (trial.glance) lane.unload();
      this.#stalled.add(stalled);
      stalled.ms = Math.max(stalled.ms, STALLED_MS);
      if (this.#stalled.size > stallsKnown) return this.run(lane, fault, trial);
      result = await this.#runFault(lane, fault, patient, trial);
    }
    return trial.glance
      ? this.#glance(lane, fault, patient, result)
      : this.#prove(lane, fault, patient, result);
  }

  /** In a used process, a test has caught a fault when it fails with it, passes without, and fails again. */
  async #glance(
    lane: Lane,
    fault: Fault,
    selection: LaneRun,
    result: RunResult,
  ): Promise<TrialOutcome> {
    if (passed(result)) {
      this.#context.history.addPasses(fault, selection.tests ?? []);
      return { kind: "passed" };
    }
    const killer = this.#firstFailed(result);
    this.#noteSlowFailure(killer, selection, result);
    // What a test reached outside its process, such as a child's imports, had no fault in it.
    if (killer && result.mayHaveLeaked && !this.#context.keepsState) killer.replayable = false;
    if (killer?.replayable && result.ending === "finished") {
      const alone = { ...selection, tests: [killer.key] };
      const caught =
        passed(await lane.run(alone)) &&
        this.#firstFailed(await lane.run({ ...alone, fault })) === killer;
      if (caught) return this.#caught(fault, killer);
      killer.replayable = !this.#doubted.has(killer);
      this.#doubted.add(killer);
    }
    lane.unload();
    const { ending } = result;
    return { kind: ending === "endless" || ending === "deadline" ? ending : "passed" };
  }

  async #prove(
    lane: Lane,
    fault: Fault,
    selection: LaneRun,
    result: RunResult,
  ): Promise<TrialOutcome> {
    if (result.ending !== "finished") {
      lane.unload();
      return { kind: result.ending };
    }
    if (result.failures.length === 0) return { kind: "passed" };

    const killer = this.#firstFailed(result);
    this.#noteSlowFailure(killer, selection, result);
    const control = killer ? await this.#narrow(lane, fault, selection, killer) : selection;
    const suspect = this.#isWary ? killer : undefined;
    const stands =
      (await this.#controlPasses(lane, control)) &&
      (!suspect || (await this.#failsAgain(lane, fault, control, suspect)));
    if (stands) return this.#caught(fault, killer);
    lane.unload();
    if (suspect && (await isFlakyAlone(lane, selection, suspect.key)))
      return { kind: "flaky", test: suspect };
    return this.#runClean(lane, fault, selection);
  }

  /** A test's first catch is repeated twice, since nothing yet speaks for it. */
  async #failsAgain(lane: Lane, fault: Fault, control: LaneRun, killer: Test): Promise<boolean> {
    const again = killer.file.orderMatters ? control : { ...control, tests: [killer.key] };
    for (let left = this.#killers.has(killer) ? 1 : 2; left > 0; left -= 1) {
      if (this.#firstFailed(await lane.run({ ...again, fault })) !== killer) return false;
    }
    this.#killers.add(killer);
    return true;
  }

  /** Tests ran in an order of Proctor's own, so those before the killer are suspects until it fails alone. */
  async #narrow(lane: Lane, fault: Fault, selection: LaneRun, killer: Test): Promise<LaneRun> {
    if (!selection.tests) {
      // The run stopped at its first failure, and so can its control. But a whole one that passes
      // serves later faults too, where runs leave nothing behind.
      const tests = killer.file.group.files
        .filter(({ path }) => selection.files?.includes(path) ?? true)
        .flatMap((file) => file.tests)
        .filter(({ key }) => !selection.without?.includes(key));
      const ran = tests.slice(0, tests.indexOf(killer) + 1);
      const isShorter =
        this.#context.keepsState || usualMs(ran) + WHOLE_CONTROL_MS < usualMs(tests) / 4;
      return isShorter ? { ...selection, tests: ran.map(({ key }) => key) } : selection;
    }
    const before = selection.tests.slice(0, selection.tests.indexOf(killer.key));
    const alone = { ...selection, tests: [killer.key] };
    // The catch is about to be repeated alone anyway.
    if (this.#isWary) return alone;
    const failsAlone =
      this.#usualMs(before) > killer.ms + EXTRA_RUN_MS &&
      this.#firstFailed(await lane.run({ ...alone, fault })) === killer;
    return failsAlone ? alone : { ...selection, tests: [...before, killer.key] };
  }

  async #runFault(lane: Lane, fault: Fault, selection: LaneRun, trial: Trial): Promise<RunResult> {
    const wasNew = lane.isNew;
    const result = await lane.run({ ...selection, fault });
    // Either may be an earlier run's doing: an error from its timers, or a module that stayed loaded.
    const strayOnly = result.failures.length > 0 && result.failures.every(({ stray }) => stray);
    const neverRan = passed(result) && selection.reload && !result.faultRan;
    if (trial.glance || wasNew || !(strayOnly || neverRan)) return result;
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
    const passes = this.#passedControls.get(key) ?? new Map<Lane, number>();
    if (lane.leaks === 0 ? passes.size > 0 : passes.get(lane) === lane.leaks) return true;
    if (!passed(await lane.run(control))) return false;
    this.#passedControls.set(key, passes.set(lane, lane.leaks));
    return true;
  }

  #caught(fault: Fault, killer: Test | undefined): TrialOutcome {
    if (killer) this.#context.history.add(fault, killer);
    return { kind: "caught", killer };
  }

  /** A test that is slow to fail, as when it waits out a timeout, gives way to quicker ones. */
  #noteSlowFailure(killer: Test | undefined, { tests }: LaneRun, { testMs }: RunResult): void {
    if (!killer || !tests) return;
    if (testMs > SLOW_FAILURE_MS + TIMES_USUAL * this.#usualMs(tests))
      killer.ms = Math.max(killer.ms, testMs);
  }

  #usualMs(keys: readonly string[]): number {
    return usualMs(keys.flatMap((key) => this.#baseline.tests.get(key) ?? []));
  }

  #firstFailed({ failures: [first] }: RunResult): Test | undefined {
    return first?.key ? this.#baseline.tests.get(first.key) : undefined;
  }
}
