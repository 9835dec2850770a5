import { median } from "../measure/statistics.ts";
import { ranATest } from "./fault.ts";
import type { Result } from "./parts/compare.ts";
import type { Run } from "./run-tool.ts";

export function faultsRun({ faults }: Run): number {
  return faults.filter(ranATest).length;
}

export function rateOfRun(run: Run): number {
  return faultsRun(run) / run.cpuSeconds;
}

/** Faults per CPU-second: the median of the runs, or nothing if any failed. */
export function rate({ runs, error }: Result): number | undefined {
  return error === undefined ? median(runs.map(rateOfRun)) : undefined;
}

export function replayAgrees({ replay }: Result): boolean {
  return replay?.value?.disagreements.length === 0;
}
