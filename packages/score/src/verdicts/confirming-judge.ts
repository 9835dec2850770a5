import { verdictOf } from "@proctor/core";
import type { Baseline } from "../baseline/baseline.ts";
import type { Fault } from "../faults/fault.ts";
import type { Lanes } from "../lanes/with-lanes.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { ColdJudge } from "./cold-judge.ts";
import type { FaultVerdict, Judge, RecordVerdict } from "./verdict.ts";

const PROCESS_START_MS = 1_000;

/** Lets a fault count as missed only once the ordinary test command has passed with it too. */
export class ConfirmingJudge implements Judge {
  readonly #first: Judge;
  readonly #cold: ColdJudge;
  readonly #suiteMs: number;
  readonly #record: RecordVerdict;
  readonly #unconfirmed = new Map<Fault, FaultVerdict>();

  constructor(
    bench: Workbench,
    baseline: Baseline,
    first: (record: RecordVerdict) => Judge,
    record: RecordVerdict,
  ) {
    const tests = [...baseline.tests.values()];
    const loadMs = baseline.groups.reduce((sum, group) => sum + group.loadMs, PROCESS_START_MS);
    this.#suiteMs = tests.reduce((sum, { ms }) => sum + ms, loadMs);
    this.#cold = new ColdJudge(bench, baseline);
    this.#record = record;
    this.#first = first((fault, verdict) => {
      if (verdictOf(verdict.status) === "missed") this.#unconfirmed.set(fault, verdict);
      else record(fault, verdict);
    });
  }

  mostMs(fault: Fault): number {
    return this.#first.mostMs(fault) + this.#suiteMs;
  }

  async judge(faults: readonly Fault[], lanes: Lanes): Promise<void> {
    await this.#first.judge(faults, lanes);
    const waiting = [...this.#unconfirmed].values();
    this.#unconfirmed.clear();
    await lanes.each(async (lane) => {
      for (const [fault, missed] of waiting) {
        const verdict = await this.#cold.judge(lane, fault, false);
        this.#record(fault, verdict.status === "Survived" ? missed : verdict);
      }
    });
  }
}
