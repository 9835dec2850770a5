import type { RunResult, TestFailure, TestKey } from "@proctor/runners";
import type { Lane, LaneRun } from "../lanes/lane.ts";
import type { Workbench } from "../lanes/workbench.ts";

const RERUNS = 2;

/** What running one group with no fault showed. */
export interface GroupSurvey {
  name: string;
  /** In the usual order, on newly loaded code. */
  natural: RunResult;
  /** In reverse. What differs from `natural` shows state that tests share. */
  reversed: RunResult | undefined;
  flaky: TestKey[];
  replayable: boolean;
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

export async function surveyGroup(
  lane: Lane,
  bench: Workbench,
  name: string,
): Promise<GroupSurvey | RedGroup> {
  const { keepsState } = bench.runner;
  const base = {
    group: name,
    record: true,
    bail: false,
    keepsLoaded: true,
    quietMs: bench.testTimeoutMs,
  };
  const startedUsed = !lane.isNew;
  const attempts = [await lane.run({ ...base, reload: true })];
  let natural = attempts[0] as RunResult;
  while (!passed(natural) && natural.ending !== "deadline" && attempts.length <= RERUNS) {
    await (attempts.length === 1 ? lane.forget() : lane.close());
    natural = await lane.run({ ...base, reload: true });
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
  const survey = { name, natural, flaky, needsNewRunner: fair.length < attempts.length };
  if (natural.tests.length === 0) return { ...survey, reversed: undefined, replayable: false };

  const again: LaneRun = { ...base, quarantined: flaky, quietMs: quietLimit(natural) };
  const reversed = await lane.run({ ...again, reversed: true, bail: keepsState });
  if (passed(reversed) || !keepsState) return { ...survey, reversed, replayable: true };

  // The tests use up something that their file makes as it loads. See how they do when it is made anew.
  const reloaded = { ...again, reload: true, bail: true, keepsLoaded: false };
  const needsNewRunner = survey.needsNewRunner || !passed(await lane.run(reloaded));
  const reversedAnew = await lane.run({ ...reloaded, needsNewRunner, reversed: true });
  return { ...survey, needsNewRunner, reversed: reversedAnew, replayable: false };
}

/** Out of order, a test may wait for something that never comes. */
function quietLimit({ tests, loads }: RunResult): number {
  return 10_000 + 5 * [...tests, ...loads].reduce((slowest, { ms }) => Math.max(slowest, ms), 0);
}
