import type { Baseline } from "../baseline/baseline.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { TestStamps } from "./test-stamps.ts";

/** A fault in a constant acts as modules load, for the whole suite. This keeps its trial to the files that use it. */
export function narrowLoads(baseline: Baseline, bench: Workbench, stamps: TestStamps): void {
  for (const [site, reach] of baseline.reach) {
    const [group] = reach.loadedByGroups;
    if (!group || group.orderMatters || reach.statefulIn.size > 0) continue;
    const users = stamps.usersOf(bench.faults[site]);
    if (!users) continue;
    const reaching = [...reach.loadedByFiles, ...reach.tests.map(({ file }) => file)];
    const files = new Set([...reaching, ...group.files.filter(({ path }) => users.includes(path))]);
    if (group.entangled.some((file) => files.has(file)))
      for (const file of group.entangled) files.add(file);
    // With no user, nothing shows which file would even load it.
    if (files.size > 0) reach.usedBy = [...files];
  }
}
