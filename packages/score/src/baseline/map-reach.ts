import type { RunResult, TestKey, TestRecord } from "@proctor/runners";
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
  const { name, natural, replayed, reversed, needsNewRunner } = survey;
  if (natural.tests.length === 0) return;
  const group: Group = {
    name,
    files: [],
    loadMs: natural.loads.reduce((slowest, { ms }) => Math.max(slowest, ms), 0),
    loopSteps: natural.loopSteps,
    needsNewRunner,
    orderMatters: reversed?.ending !== "finished",
    entangled: [],
  };
  baseline.groups.push(group);
  const reachOf = (site: number): Reach => {
    const reach = baseline.reach.get(site) ?? emptyReach();
    baseline.reach.set(site, reach);
    return reach;
  };

  const files = new Map<string, TestFile>();
  const passedReversed = passedIn(reversed);
  const passedReplayed = passedIn(replayed);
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
    const reruns = [passedReversed.get(key), passedReplayed.get(key)].flatMap((run) => run ?? []);
    const test: Test = {
      key,
      name,
      file,
      // The first test to use a library or a fixture pays for all the others.
      ms: Math.min(ms, ...reruns.map((rerun) => rerun.ms)),
      slowestMs: Math.max(ms, ...reruns.map((rerun) => rerun.ms)),
      skipped,
      flaky,
      sitesReached: reached.length,
      replayable: passedReplayed.has(key),
    };
    file.tests.push(test);
    file.orderMatters ||= !skipped && !passedReversed.has(key);
    baseline.tests.set(key, test);

    const times = new Map<number, number>();
    for (const run of [{ reached }, ...reruns]) {
      for (const site of run.reached) times.set(site, (times.get(site) ?? 0) + 1);
    }
    for (const [site, count] of times) {
      const reach = reachOf(site);
      if (reach.tests.at(-1)?.file !== file) {
        file.closeness.set(sourceOf(site), (file.closeness.get(sourceOf(site)) ?? 0) + 1);
      }
      reach.tests.push(test);
      if (count <= reruns.length) reach.statefulIn.add(group);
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

/** A failure that belongs to no test counts against them all. */
function passedIn(run: RunResult | undefined): Map<TestKey, TestRecord> {
  const failed = new Set(run?.failures.map(({ key }) => key));
  const tests = run?.ending === "finished" && !failed.has(null) ? run.tests : [];
  return new Map(tests.filter(({ key }) => !failed.has(key)).map((test) => [test.key, test]));
}
