import type { Baseline } from "../baseline/baseline.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { TestStamps } from "./test-stamps.ts";

/** A fault in a constant acts as modules load, for the whole suite. This keeps its trial to the tests that use it. */
export function narrowLoads(baseline: Baseline, bench: Workbench, stamps: TestStamps): void {
  for (const [site, reach] of baseline.reach) {
    const [group] = reach.loadedByGroups;
    if (!group || group.orderMatters || reach.statefulIn.size > 0) continue;
    const users = stamps
      .usersOf(bench.faults[site])
      ?.flatMap((key) => baseline.tests.get(key) ?? []);
    // With no user, nothing shows which file would even load it.
    if (!users?.length) continue;
    const tests = [...users, ...reach.tests];
    const files = tests.map(({ file }) => file);
    const whole = [
      ...reach.loadedByFiles,
      ...files.filter(({ orderMatters }) => orderMatters),
      ...(group.entangled.some((file) => files.includes(file)) ? group.entangled : []),
    ];
    reach.usedBy = [...new Set([...tests, ...[...new Set(whole)].flatMap((file) => file.tests)])];
  }
}
