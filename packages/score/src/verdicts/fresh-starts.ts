import type { SourceFile } from "../faults/fault.ts";
import type { Lanes } from "../lanes/with-lanes.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { maySetUpPackage, mayWriteFiles } from "./lasting-effects.ts";

/** What must be new for a trial, beyond the project's modules. */
export type FreshStart = "runner" | "copy";

/** For each file, the fresh start on which its faults must pass before they are called missed. */
export function freshStarts(bench: Workbench, lanes: Lanes): Map<SourceFile, FreshStart> {
  const testsLeaveFiles = lanes.all.some((lane) => lane.hasLeftovers());
  const starts = new Map<SourceFile, FreshStart>();
  for (const { source } of bench.files.values()) {
    if (testsLeaveFiles && mayWriteFiles(source)) starts.set(source, "copy");
    else if (bench.runner.keepsPackages && maySetUpPackage(source)) starts.set(source, "runner");
  }
  return starts;
}
