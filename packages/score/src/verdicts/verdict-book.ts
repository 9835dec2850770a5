import { type Progress, verdictOf } from "@proctor/core";
import type { Fault } from "../faults/fault.ts";
import type { FaultVerdict } from "./verdict.ts";

const REPORT_EVERY_MS = 100;
const MIN_MS_TO_ESTIMATE = 1_000;
/** Misses cost the most and come last, so the pace of this many recent verdicts counts if it is slower. */
const RECENT = 10;

/** Collects verdicts, and reports progress as they come. */
export class VerdictBook {
  readonly verdicts = new Map<Fault, FaultVerdict>();
  unsampled = 0;
  reused = 0;

  readonly #onProgress: (progress: Progress) => void;
  readonly #counts = { caught: 0, missed: 0, skipped: 0, unexamined: 0 };
  #total: number;
  #ranTests = 0;
  /** The time spent as of each recent verdict that ran tests, and of the one before them. */
  readonly #recentWorkMs = [0];
  #endsAt = Infinity;
  #workMs = 0;
  #lastVerdictAt = 0;
  #lastReportAt = -Infinity;

  constructor(total: number, onProgress: (progress: Progress) => void) {
    this.#total = total;
    this.#onProgress = onProgress;
  }

  /** The time spent on verdicts so far. */
  get workMs(): number {
    return this.#workMs;
  }

  /** Takes a fault out of the work to be done. */
  leaveOut(fault: Fault, reason: string): void {
    this.verdicts.set(fault, { status: "Pending", reason });
    this.#total -= 1;
  }

  leaveUnsampled(faults: readonly Fault[], reason: string): void {
    for (const fault of faults) this.leaveOut(fault, reason);
    this.unsampled += faults.length;
  }

  reuse(fault: Fault, verdict: FaultVerdict): void {
    this.verdicts.set(fault, verdict);
    this.#counts[verdictOf(verdict.status)] += 1;
    this.reused += 1;
  }

  /** Call before a project's first verdict, so that its baseline does not slow the estimate. */
  resume(endsAt: number): void {
    this.#endsAt = endsAt;
    this.#lastVerdictAt = performance.now();
    this.#report(true);
  }

  /** A fault gets a second verdict when the test that caught it turns out to be flaky. */
  add(fault: Fault, verdict: FaultVerdict): void {
    const earlier = this.verdicts.get(fault);
    if (earlier) this.#counts[verdictOf(earlier.status)] -= 1;
    this.verdicts.set(fault, verdict);
    this.#counts[verdictOf(verdict.status)] += 1;
    const now = performance.now();
    this.#workMs += now - this.#lastVerdictAt;
    this.#lastVerdictAt = now;
    if (verdict.status !== "NoCoverage") {
      this.#ranTests += 1;
      if (this.#recentWorkMs.push(this.#workMs) > RECENT + 1) this.#recentWorkMs.shift();
    }
    this.#report(false);
  }

  #report(always: boolean): void {
    const { caught, missed, skipped, unexamined } = this.#counts;
    const done = caught + missed + skipped + unexamined;
    const total = this.#total;
    if (!always && done < total && this.#lastVerdictAt - this.#lastReportAt < REPORT_EVERY_MS)
      return;
    this.#lastReportAt = this.#lastVerdictAt;
    const known = this.#workMs >= MIN_MS_TO_ESTIMATE && this.#ranTests > 0;
    const recentPace = (this.#workMs - (this.#recentWorkMs[0] ?? 0)) / RECENT;
    const msNeeded = Math.max(this.#workMs / this.#ranTests, recentPace) * (total - done);
    const msAllowed = Math.max(0, this.#endsAt - this.#lastVerdictAt);
    const secondsLeft = known ? Math.ceil(Math.min(msNeeded, msAllowed) / 1000) : null;
    const faults = { done, total, caught, missed, secondsLeft };
    this.#onProgress({ type: "progress", phase: "faults", message: "Planting faults", faults });
  }
}
