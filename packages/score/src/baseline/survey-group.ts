import type { RunResult, TestFailure, TestKey } from "@proctor/runners";
import type { Lane, LaneRun } from "../lanes/lane.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { failedTests, isFlakyAlone, passed, rerunFailingFiles } from "./flaky-tests.ts";

const RERUNS = 2;
/** A slower test gains little from running on code that is already loaded. */
const MIN_REPLAYED_MS = 8;
/** A file that is quicker than this is simply run whole, so its order needs no checking. */
const QUICK_FILE_MS = 50;

export interface SurveyJob {
  name: string;
  /** Whether a fault here may need a verdict. A group that reaches none is run once and no more. */
  isOpen: (site: number) => boolean;
  /** Tests that need not run, and tests that are known to be flaky. */
  without: TestKey[];
  quarantined: TestKey[];
  /** An earlier run found its suite slow. */
  isKnownSlow: boolean;
  /** A lane with nothing else to do. */
  spare: Lane | undefined;
}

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
  isCursory?: boolean;
}

/** The group did not pass, however often it was run. */
export interface RedGroup {
  name: string;
  result: RunResult;
  failures: TestFailure[];
  output: string;
}

export async function surveyGroup(
  lane: Lane,
  bench: Workbench,
  job: SurveyJob,
): Promise<GroupSurvey | RedGroup> {
  const { name, without, quarantined, spare } = job;
  const { keepsState } = bench.runner;
  const request = { group: name, record: true, reload: true, without, quarantined };
  // A slow suite's two orders run side by side.
  let early: Promise<RunResult> | undefined;
  const reverseEarly = (): void => {
    early = spare?.run({ ...request, reversed: true, bail: false, quietMs: bench.testTimeoutMs });
    early?.catch(() => {});
  };
  const timer = setTimeout(reverseEarly, job.isKnownSlow ? 0 : bench.slowMs);
  const survey = await runNaturally(lane, bench, request, job).finally(() => clearTimeout(timer));
  const { tests = [], loads = [] } = "natural" in survey ? survey.natural : {};
  const reachesOpen = ({ reached }: { reached: number[] }): boolean => reached.some(job.isOpen);
  const reachesAny = [...tests, ...loads].some(({ reached }) => reached.length > 0);
  const goesOn = tests.length > 0 && (job.isKnownSlow || [...tests, ...loads].some(reachesOpen));
  if (!("natural" in survey) || !goesOn) {
    if (early && spare) await stop(spare, early);
    return "natural" in survey ? { ...survey, isCursory: tests.length > 0 && reachesAny } : survey;
  }

  const slowest = (timed: { ms: number }[]): number =>
    timed.reduce((most, { ms }) => Math.max(most, ms), 0);
  const again: LaneRun = {
    ...request,
    reload: false,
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
    survey.reversed = await (early ?? lane.run({ ...again, reload: true, needsNewRunner }));
    if (!passed(survey.reversed) && keepsState) lane.unload();
    if (isSlow(bench, job, survey.natural)) await excuseFlaky(lane, again, survey, survey.reversed);
  }
  return survey;
}

/** The run may not have reached its runner yet. */
async function stop(lane: Lane, run: Promise<unknown>): Promise<void> {
  const stopping = setInterval(() => void lane.interrupt(), 100);
  await Promise.allSettled([run]);
  clearInterval(stopping);
  await lane.close();
}

function isSlow({ slowMs, runner }: Workbench, job: SurveyJob, { testMs }: RunResult): boolean {
  return !runner.keepsState && (job.isKnownSlow || testMs >= slowMs);
}

/** A failure in reverse would otherwise have its whole file run for every fault. */
async function excuseFlaky(
  lane: Lane,
  like: LaneRun,
  { flaky }: GroupSurvey,
  reversed: RunResult,
): Promise<void> {
  for (const key of failedTests(reversed) ?? []) {
    if (!flaky.includes(key) && (await isFlakyAlone(lane, like, key))) flaky.push(key);
  }
  reversed.failures = reversed.failures.filter(({ key }) => key === null || !flaky.includes(key));
}

async function runNaturally(
  lane: Lane,
  bench: Workbench,
  given: Omit<LaneRun, "quietMs">,
  job: SurveyJob,
): Promise<GroupSurvey | RedGroup> {
  const { name, quarantined } = job;
  const request: LaneRun = {
    ...given,
    bail: false,
    reuse: true,
    keepsLoaded: true,
    quietMs: bench.testTimeoutMs,
  };
  const startedUsed = !lane.isNew;
  let natural = await lane.run(request);
  if (!passed(natural) && isSlow(bench, job, natural)) {
    const flaky = await rerunFailingFiles(lane, request, natural);
    if (flaky) return { name, natural, flaky: [...quarantined, ...flaky], needsNewRunner: false };
    return { name, result: natural, failures: natural.failures, output: lane.output() };
  }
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
    return { name, result: natural, failures, output: lane.output() };
  const failed = fair.flatMap((run) => run.failures).flatMap(({ key }) => key ?? []);
  const flaky = [...new Set([...quarantined, ...failed])];
  return { name, natural, flaky, needsNewRunner: fair.length < attempts.length };
}
