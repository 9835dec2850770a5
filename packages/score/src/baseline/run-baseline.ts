import type { Started } from "@proctor/runners";
import type { Lanes } from "../lanes/with-lanes.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { codeNeverLoaded, endlessSuite, endlessTest, redBaseline } from "./baseline-failures.ts";
import type { Baseline } from "./baseline.ts";
import { findEntangled } from "./find-entangled.ts";
import { mapReach } from "./map-reach.ts";
import { type GroupSurvey, type RedGroup, surveyGroup } from "./survey-group.ts";

export type WarmStart = Exclude<Started, string>;

export type BaselineResult =
  | { kind: "warm"; baseline: Baseline }
  /** The tests pass only in a new process, so every fault needs one. */
  | { kind: "cold"; ms: number; flaky: boolean }
  | { kind: "no-tests" };

/** Undefined when this project's runner cannot be kept warm. */
export async function startRunners(bench: Workbench, lanes: Lanes): Promise<WarmStart | undefined> {
  if (!bench.runner.warmRunner) return undefined;
  let warm: WarmStart | undefined;
  await lanes.each(async (lane) => {
    // A runner that forks has one group. Its other lanes start later, from the first one's bytecode.
    if (lane !== lanes.first && !bench.runner.keepsState) return;
    const started = await lane.start();
    if (started === "deadline") throw endlessTest(bench, undefined, lane.output());
    if (started !== "closed") warm = started;
  });
  return warm;
}

/**
 * Runs the tests with no fault, and throws a `RunFailure` unless they pass. Tests that reach one of
 * the `open` sites, those that may need a verdict, are also checked for state that they share.
 */
export async function runBaseline(
  bench: Workbench,
  lanes: Lanes,
  warm: WarmStart | undefined,
  open: ReadonlySet<number>,
): Promise<BaselineResult> {
  if (!warm) return coldBaseline(bench, lanes, []);
  const surveys: GroupSurvey[] = [];
  const red: RedGroup[] = [];
  const waiting = warm.groups.values();
  await lanes.each(async (lane) => {
    for (const name of waiting) {
      const survey = await surveyGroup(lane, bench, name, open);
      if ("natural" in survey) surveys.push(survey);
      else if (survey.result.ending === "deadline")
        throw endlessTest(bench, survey.result.lastStarted, survey.output);
      else red.push(survey);
    }
    if (open.size > 0 && red.length === 0) await lane.start();
  });
  if (red.length > 0) return coldBaseline(bench, lanes, red);

  surveys.sort((a, b) => a.name.localeCompare(b.name));
  const baseline = mapReach(surveys, (site) => bench.sites[site]?.file ?? "");
  if ([...baseline.tests.values()].every((test) => test.skipped)) return { kind: "no-tests" };
  if (baseline.reach.size === 0) throw codeNeverLoaded(bench);
  for (const group of baseline.groups) await findEntangled(lanes.first, group, bench.testTimeoutMs);
  return { kind: "warm", baseline };
}

/** Only the ordinary command can call the tests red: the warm runner itself may be what they mind. */
async function coldBaseline(
  bench: Workbench,
  lanes: Lanes,
  red: RedGroup[],
): Promise<BaselineResult> {
  await lanes.each((lane) => lane.close());
  let result = await lanes.first.runCold([], bench.suiteTimeoutMs);
  // Red groups have had their reruns already.
  const flaky = result.ending === "failed" && red.length === 0;
  if (flaky) result = await lanes.first.runCold([], bench.suiteTimeoutMs);
  if (result.ending === "passed") return { kind: "cold", ms: result.ms, flaky };
  if (result.ending === "deadline" && red.length === 0) throw endlessSuite(bench, result.output);
  const failures = red.flatMap((group) => group.failures);
  throw redBaseline(bench, failures, result.output);
}
