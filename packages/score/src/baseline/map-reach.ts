import type { Workbench } from "../lanes/workbench.ts";
import type { Baseline, Group, Reach, Test, TestFile } from "./baseline.ts";
import type { GroupFacts } from "./group-facts.ts";

/** Turns what each test reached into what reaches each site. */
export function mapReach(facts: GroupFacts[], { sites, slowMs }: Workbench): Baseline {
  const baseline: Baseline = {
    groups: [],
    tests: new Map(),
    reach: new Map(),
    facts,
    isSlow: false,
  };
  for (const group of facts) addGroup(baseline, group, (site) => sites[site]?.file ?? "");
  const tests = [...baseline.tests.values()];
  const loadMs = baseline.groups.reduce((sum, group) => sum + group.loadMs, 0);
  baseline.isSlow =
    tests.some(({ isRecalled }) => isRecalled) ||
    tests.reduce((sum, { ms }) => sum + ms, loadMs) >= slowMs;
  return baseline;
}

function addGroup(baseline: Baseline, facts: GroupFacts, sourceOf: (site: number) => string): void {
  const { name, loads, loopSteps, needsNewRunner, orderMatters } = facts;
  if (facts.tests.length === 0) return;
  const loadMs = loads.reduce((slowest, { ms }) => Math.max(slowest, ms), 0);
  const group: Group = {
    name,
    files: [],
    loadMs,
    loopSteps,
    needsNewRunner,
    orderMatters,
    entangled: [],
  };
  baseline.groups.push(group);
  const reachOf = (site: number): Reach => {
    const reach = baseline.reach.get(site) ?? emptyReach();
    baseline.reach.set(site, reach);
    return reach;
  };

  const files = new Map<string, TestFile>();
  for (const { file: path, reached, varying, passesReversed, ...rest } of facts.tests) {
    const file = files.get(path) ?? {
      path,
      group,
      tests: [],
      orderMatters: false,
      closeness: new Map<string, number>(),
    };
    files.set(path, file);
    const test: Test = { ...rest, file, sitesReached: reached.length };
    file.tests.push(test);
    file.orderMatters ||= !test.skipped && !passesReversed;
    baseline.tests.set(test.key, test);

    for (const site of reached) {
      const reach = reachOf(site);
      if (reach.tests.at(-1)?.file !== file) {
        file.closeness.set(sourceOf(site), (file.closeness.get(sourceOf(site)) ?? 0) + 1);
      }
      reach.tests.push(test);
    }
    for (const site of varying) reachOf(site).statefulIn.add(group);
  }
  group.files = [...files.values()];
  group.entangled = facts.entangled.flatMap((path) => files.get(path) ?? []);

  for (const load of loads) {
    const file = load.file === null ? undefined : files.get(load.file);
    for (const reach of load.reached.map(reachOf)) {
      if (file) reach.loadedByFiles.add(file);
      else reach.loadedByGroups.add(group);
      reach.beyondReload ||= load.beyondReload ?? false;
    }
  }
}

function emptyReach(): Reach {
  return {
    tests: [],
    loadedByFiles: new Set(),
    loadedByGroups: new Set(),
    statefulIn: new Set(),
    beyondReload: false,
  };
}
