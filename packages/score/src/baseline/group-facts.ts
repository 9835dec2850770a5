import type { LoadRecord, RunResult, TestKey, TestRecord } from "@proctor/runners";
import type { GroupSurvey } from "./survey-group.ts";

/** What is known of a group's tests with no fault, as plain data that a later run can reuse. */
export interface GroupFacts {
  name: string;
  tests: TestFacts[];
  loads: LoadRecord[];
  loopSteps: number;
  needsNewRunner: boolean;
  orderMatters: boolean;
  /** The paths of files that are run together. */
  entangled: string[];
  /** It was run only once, so nothing is known of the state that its tests share. */
  isCursory: boolean;
}

export interface TestFacts extends TestRecord {
  slowestMs: number;
  /** Sites that it reached in some of its runs and not in others. `reached` holds them too. */
  varying: number[];
  replayable: boolean;
  passesReversed: boolean;
  flaky: boolean;
  isRecalled: boolean;
}

export function factsOf(survey: GroupSurvey): GroupFacts {
  const { name, natural, replayed, reversed, needsNewRunner, isCursory = false } = survey;
  const passedReversed = passedIn(reversed);
  const passedReplayed = passedIn(replayed);
  const tests = natural.tests.map(({ key, file, name, ms, skipped, reached }): TestFacts => {
    const reruns = [passedReversed.get(key), passedReplayed.get(key)].flatMap((run) => run ?? []);
    const times = new Map<number, number>();
    for (const run of [{ reached }, ...reruns]) {
      for (const site of run.reached) times.set(site, (times.get(site) ?? 0) + 1);
    }
    const flaky = survey.flaky.includes(key);
    const varying = [...times].filter(([, count]) => count <= reruns.length).map(([site]) => site);
    return {
      key,
      file,
      name,
      skipped,
      flaky,
      // The first test to use a library or a fixture pays for all the others.
      ms: Math.min(ms, ...reruns.map((rerun) => rerun.ms)),
      slowestMs: Math.max(ms, ...reruns.map((rerun) => rerun.ms)),
      reached: [...times.keys()],
      // A flaky test that fails stops short, which says nothing of shared state.
      varying: flaky ? [] : varying,
      replayable: passedReplayed.has(key),
      passesReversed: passedReversed.has(key),
      isRecalled: false,
    };
  });
  return {
    name,
    tests,
    loads: natural.loads,
    loopSteps: natural.loopSteps,
    needsNewRunner,
    orderMatters: tests.length > 0 && reversed?.ending !== "finished",
    entangled: [],
    isCursory,
  };
}

/** The tests that were just run, among those that were recalled. */
export function withRecalled(fresh: GroupFacts, recalled: GroupFacts | undefined): GroupFacts {
  if (!recalled) return fresh;
  const placeOf = ({ key }: TestFacts): number => Number(/\d*$/.exec(key)?.[0]);
  const tests = [...recalled.tests, ...fresh.tests].sort(
    (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || placeOf(a) - placeOf(b),
  );
  const loopSteps = Math.max(fresh.loopSteps, recalled.loopSteps);
  return { ...fresh, tests, loopSteps, entangled: recalled.entangled };
}

/** A failure that belongs to no test counts against them all. */
function passedIn(run: RunResult | undefined): Map<TestKey, TestRecord> {
  const failed = new Set(run?.failures.map(({ key }) => key));
  const tests = run?.ending === "finished" && !failed.has(null) ? run.tests : [];
  return new Map(tests.filter(({ key }) => !failed.has(key)).map((test) => [test.key, test]));
}
