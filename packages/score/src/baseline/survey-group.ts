import type { RunResult, TestFailure, TestKey } from "@proctor/runners";
import type { Lane, LaneRun } from "../lanes/lane.ts";
import type { Workbench } from "../lanes/workbench.ts";

const RERUNS = 2;
/** A slower test gains little from running on code that is already loaded. */
const MIN_REPLAYED_MS = 8;
/** A file that is quicker than this is simply run whole, so its order needs no checking. */
const QUICK_FILE_MS = 50;

/** What running one group with no fault showed. */
export interface GroupSurvey {
  name: string;
  /** In the usual order, on newly loaded code. */
  natural: RunResult;
  /** Its quick tests once more, in the same process. What differs shows state that outlasts a test. */
  replayed?: RunResult | undefined;
  /** In reverse, on newly loaded code. What differs shows tests that rest on others. */
  reversed?: RunResult | undefined;
  flaky: TestKey[];
  needsNewRunner: boolean;
}

/** The group did not pass, however often it was run. */
export interface RedGroup {
  result: RunResult;
  failures: TestFailure[];
  output: string;
}

export function passed({ ending, failures }: RunResult): boolean {
  return ending === "finished" && failures.length === 0;
}

/** A group that reaches none of the `open` sites is run once and no more. */
export async function surveyGroup(
  lane: Lane,
  bench: Workbench,
  name: string,
  open: ReadonlySet<number>,
): Promise<GroupSurvey | RedGroup> {
  const survey = await runNaturally(lane, bench, name);
  if (!("natural" in survey)) return survey;
  const { tests, loads } = survey.natural;
  const reachesOpen = ({ reached }: { reached: number[] }): boolean =>
    reached.some((site) => open.has(site));
  if (tests.length === 0 || ![...tests, ...loads].some(reachesOpen)) return survey;

  const { keepsState } = bench.runner;
  const slowest = (timed: { ms: number }[]): number =>
    timed.reduce((most, { ms }) => Math.max(most, ms), 0);
  const again: LaneRun = {
    group: name,
    record: true,
    reversed: true,
    bail: keepsState,
    keepsLoaded: true,
    quarantined: survey.flaky,
    // Out of order, a test may wait for something that never comes.
    quietMs: 10_000 + 5 * slowest([...tests, ...loads]),
  };

  const quickMs = Math.max(MIN_REPLAYED_MS, keepsState ? slowest(loads) : 0);
  const quick = tests.filter((test) => !test.skipped && test.ms <= quickMs && reachesOpen(test));
  if (quick.length > 0) {
    survey.replayed = await lane.run({ ...again, tests: quick.map(({ key }) => key), reuse: true });
    if (!passed(survey.replayed)) lane.unload();
  }
  if (keepsState && !(survey.replayed && passed(survey.replayed))) {
    survey.needsNewRunner ||= !passed(await lane.run({ ...again, reversed: false, reload: true }));
  }
  if (!keepsState || tests.reduce((sum, { ms }) => sum + ms, 0) > QUICK_FILE_MS) {
    const { needsNewRunner } = survey;
    survey.reversed = await lane.run({ ...again, reload: true, needsNewRunner });
    if (!passed(survey.reversed) && keepsState) lane.unload();
  }
  return survey;
}

async function runNaturally(
  lane: Lane,
  bench: Workbench,
  name: string,
): Promise<GroupSurvey | RedGroup> {
  const request: LaneRun = {
    group: name,
    record: true,
    bail: false,
    reload: true,
    reuse: true,
    keepsLoaded: true,
    quietMs: bench.testTimeoutMs,
  };
  const startedUsed = !lane.isNew;
  let natural = await lane.run(request);
  const attempts = [natural];
  while (!passed(natural) && natural.ending !== "deadline" && attempts.length <= RERUNS) {
    await (attempts.length === 1 ? lane.forget() : lane.close());
    natural = await lane.run(request);
    attempts.push(natural);
  }

  // A failure in a runner that another group had used is that runner's doing, not the test's.
  const fair = startedUsed && attempts.length > 1 ? attempts.slice(1) : attempts;
  const failures = natural.failures.filter(
    ({ key }) =>
      key === null || fair.every((run) => run.failures.some((failure) => failure.key === key)),
  );
  if (failures.length > 0 || natural.ending !== "finished")
    return { result: natural, failures, output: lane.output() };
  const flaky = [...new Set(fair.flatMap((run) => run.failures).flatMap(({ key }) => key ?? []))];
  return { name, natural, flaky, needsNewRunner: fair.length < attempts.length };
}
