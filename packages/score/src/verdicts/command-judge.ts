import { codeNeverLoaded } from "../baseline/baseline-failures.ts";
import type { Fault, SourceFile } from "../faults/fault.ts";
import type { Lane } from "../lanes/lane.ts";
import type { Lanes } from "../lanes/with-lanes.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { Edit } from "../lanes/working-copy.ts";
import { ColdJudge } from "./cold-judge.ts";
import type { Judge, RecordVerdict } from "./verdict.ts";

/** Judges every fault in a new process, for tests that no warm runner can hold. */
export class CommandJudge implements Judge {
  readonly #bench: Workbench;
  readonly #usualMs: number;
  readonly #cold: ColdJudge;
  readonly #record: RecordVerdict;
  readonly #loaded = new Map<SourceFile, Promise<boolean>>();

  constructor(bench: Workbench, baseline: { ms: number; flaky: boolean }, record: RecordVerdict) {
    this.#bench = bench;
    this.#usualMs = baseline.ms;
    this.#cold = new ColdJudge(bench, baseline);
    this.#record = record;
  }

  mostMs(): number {
    return this.#usualMs;
  }

  async judge(faults: readonly Fault[], lanes: Lanes): Promise<void> {
    const sources = [...this.#bench.files.values()].map(({ source }) => source);
    if (this.#loaded.size === 0 && !(await this.#loadsAny(lanes.first, sources)))
      throw codeNeverLoaded(this.#bench);
    const waiting = faults.values();
    await lanes.each(async (lane) => {
      for (const fault of waiting) {
        const loaded = this.#loaded.get(fault.file) ?? this.#loadsAny(lane, [fault.file]);
        this.#loaded.set(fault.file, loaded);
        this.#record(
          fault,
          (await loaded) ? await this.#cold.judge(lane, fault, false) : { status: "NoCoverage" },
        );
      }
    });
  }

  /** Tests that still pass when these files cannot even be parsed have not loaded them. */
  async #loadsAny(lane: Lane, files: readonly SourceFile[]): Promise<boolean> {
    const edits = files.map((file): Edit => ({
      file,
      start: 0,
      end: file.text.length,
      replacement: ")",
    }));
    return (await lane.runCold(edits, this.#bench.suiteTimeoutMs)).ending !== "passed";
  }
}
