import type { RunResult } from "@proctor/runners";
import type { Baseline, Group, Reach, Test, TestFile } from "./baseline.ts";
import type { GroupSurvey } from "./survey-group.ts";

/** Turns what each test reached into what reaches each site. `sourceOf` gives a site's file. */
export function mapReach(
  surveys: readonly GroupSurvey[],
  sourceOf: (site: number) => string,
): Baseline {
  const baseline: Baseline = { groups: [], tests: new Map(), reach: new Map() };
  for (const survey of surveys) addGroup(baseline, survey, sourceOf);
  return baseline;
}

function addGroup(
  baseline: Baseline,
  survey: GroupSurvey,
  sourceOf: (site: number) => string,
): void {
  const { name, natural, reversed, replayable, needsNewRunner } = survey;
  if (natural.tests.length === 0) return;
  const group: Group = {
    name,
    files: [],
    loadMs: natural.loads.reduce((slowest, { ms }) => Math.max(slowest, ms), 0),
    loopSteps: natural.loopSteps,
    replayable,
    needsNewRunner,
    orderMatters: reversed?.ending !== "finished",
  };
  baseline.groups.push(group);
  const reachOf = (site: number): Reach => {
    const reach = baseline.reach.get(site) ?? emptyReach();
    baseline.reach.set(site, reach);
    return reach;
  };

  const files = new Map<string, TestFile>();
  const reversedReach = new Map(reversed?.tests.map((test) => [test.key, test.reached]));
  const outOfOrder = failedOutOfOrder(reversed);
  for (const { key, name, ms, skipped, reached, file: path } of natural.tests) {
    const file = files.get(path) ?? {
      path,
      group,
      tests: [],
      orderMatters: false,
      closeness: new Map<string, number>(),
    };
    files.set(path, file);
    const flaky = survey.flaky.includes(key);
    const test: Test = { key, name, file, ms, skipped, flaky, sitesReached: reached.length };
    file.tests.push(test);
    file.orderMatters ||= outOfOrder.has(key) || outOfOrder.has(null);
    baseline.tests.set(key, test);

    const first = new Set(reached);
    const second = new Set(outOfOrder.has(key) ? reached : (reversedReach.get(key) ?? reached));
    for (const site of new Set([...first, ...second])) {
      const reach = reachOf(site);
      if (reach.tests.at(-1)?.file !== file) {
        file.closeness.set(sourceOf(site), (file.closeness.get(sourceOf(site)) ?? 0) + 1);
      }
      reach.tests.push(test);
      if (first.has(site) !== second.has(site)) reach.statefulIn.add(group);
    }
  }
  group.files = [...files.values()];

  for (const load of natural.loads) {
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

function failedOutOfOrder(reversed: RunResult | undefined): Set<string | null> {
  return new Set(reversed?.failures.map(({ key }) => key));
}
