import type { TestKey } from "@proctor/runners";
import type { Baseline } from "../baseline/baseline.ts";
import type { Fault } from "../faults/fault.ts";
import type { Lane } from "../lanes/lane.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { FaultVerdict } from "./verdict.ts";

const SPARE_MS = 10_000;
const TIMES_USUAL = 5;
const RERUNS = 2;

/** Judges a fault by its definition: a real edit, and the ordinary test command in a new process. */
export class ColdJudge {
  readonly #baselineLimitMs: number;
  readonly #flaky: () => { reruns: number; quarantined: TestKey[] };
  #baselineMs: Promise<number | undefined> | undefined;

  /** `known` is a warm baseline, or what the command itself did with no fault. */
  constructor(bench: Workbench, known: Baseline | { ms: number; flaky: boolean }) {
    this.#baselineLimitMs = bench.suiteTimeoutMs;
    // Flaky tests are likely with a browser, services or a slow suite, even if none has shown itself.
    const isWary =
      bench.runner.runsAlone ||
      bench.backing.data.length > 0 ||
      ("isSlow" in known && known.isSlow);
    const least = isWary ? 1 : 0;
    // The command does not say which test failed, so a flaky one that it runs can only be outvoted.
    this.#flaky = () => {
      if ("ms" in known) return { reruns: known.flaky ? RERUNS : least, quarantined: [] };
      const quarantined = [...known.tests.values()]
        .filter(({ flaky }) => flaky)
        .map(({ key }) => key);
      const areRun = quarantined.length > 0 && !bench.runner.leavesOutTests;
      return { reruns: areRun ? RERUNS : least, quarantined };
    };
    if ("ms" in known) this.#baselineMs = Promise.resolve(known.ms);
  }

  /** It takes two missed deadlines to call a fault endless; a warm run's counts as the first. */
  async judge(lane: Lane, fault: Fault, missedDeadline: boolean): Promise<FaultVerdict> {
    this.#baselineMs ??= this.#measure(lane);
    const usualMs = await this.#baselineMs;
    if (usualMs === undefined) {
      return {
        status: "Pending",
        reason: "It needs the ordinary test command, which did not pass without it",
      };
    }
    const deadlineMs = SPARE_MS + TIMES_USUAL * usualMs;
    const { reruns, quarantined } = this.#flaky();
    const run = (ms: number) => lane.runCold([fault], ms, { quarantined });
    let { ending } = await run(deadlineMs);
    if (ending === "deadline" && !missedDeadline) ({ ending } = await run(2 * deadlineMs));
    for (let left = reruns; left > 0 && ending === "failed"; left -= 1)
      ({ ending } = await run(2 * deadlineMs));
    if (ending === "deadline") return { status: "Timeout", reason: "The tests never ended" };
    return { status: ending === "passed" ? "Survived" : "Killed" };
  }

  async #measure(lane: Lane): Promise<number | undefined> {
    const { ending, ms } = await lane.runCold([], this.#baselineLimitMs, this.#flaky());
    return ending === "passed" ? ms : undefined;
  }
}
