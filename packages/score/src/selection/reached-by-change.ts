import { posix } from "node:path";
import type { Baseline, TestFile } from "../baseline/baseline.ts";
import type { Fault } from "../faults/fault.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { Change } from "./read-change.ts";

/** Whether a fault stands on a changed line, or on one that a changed test file reaches. */
export function concernsChange(
  change: Change,
  bench: Workbench,
  baseline: Baseline | undefined,
): (fault: Fault) => boolean {
  const files = baseline?.groups.flatMap((group) => group.files) ?? [];
  const changed = new Set<TestFile>(
    files.filter(({ path }) => change.paths.has(posix.join(bench.directory, path))),
  );
  return (fault) => {
    if (change.touches(fault)) return true;
    const reach = baseline?.reach.get(bench.siteOf.get(fault) ?? -1);
    return reach?.tests.some((test) => changed.has(test.file)) ?? false;
  };
}
