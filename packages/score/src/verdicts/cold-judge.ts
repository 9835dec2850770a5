import type { Fault } from "../faults/fault.ts";
import type { Lane } from "../lanes/lane.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { FaultVerdict } from "./verdict.ts";

const SPARE_MS = 10_000;
const TIMES_USUAL = 5;

/** Judges a fault by its definition: a real edit, and the ordinary test command in a new process. */
export class ColdJudge {
  readonly #baselineLimitMs: number;
  readonly #reruns: number;
  #baselineMs: Promise<number | undefined> | undefined;

  /** `known` is what the command did with no fault, where the baseline has run it. */
  constructor(bench: Workbench, known?: { ms?: number; flaky: boolean }) {
    this.#baselineLimitMs = bench.suiteTimeoutMs;
    // The command does not say which test failed, so a flaky one can only be outvoted.
    this.#reruns = known?.flaky ? 2 : 0;
    if (known?.ms !== undefined) this.#baselineMs = Promise.resolve(known.ms);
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
    let { ending } = await lane.runCold([fault], deadlineMs);
    if (ending === "deadline" && !missedDeadline)
      ({ ending } = await lane.runCold([fault], 2 * deadlineMs));
    for (let left = this.#reruns; left > 0 && ending === "failed"; left -= 1)
      ({ ending } = await lane.runCold([fault], 2 * deadlineMs));
    if (ending === "deadline") return { status: "Timeout", reason: "The tests never ended" };
    return { status: ending === "passed" ? "Survived" : "Killed" };
  }

  async #measure(lane: Lane): Promise<number | undefined> {
    const { ending, ms } = await lane.runCold([], this.#baselineLimitMs);
    return ending === "passed" ? ms : undefined;
  }
}
