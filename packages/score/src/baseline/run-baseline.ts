import type { Lanes } from "../lanes/with-lanes.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { codeNeverLoaded, endlessTest, redBaseline } from "./baseline-failures.ts";
import type { Baseline } from "./baseline.ts";
import { mapReach } from "./map-reach.ts";
import { type GroupSurvey, type RedGroup, passed, surveyGroup } from "./survey-group.ts";

export type BaselineResult =
  | { kind: "warm"; version: string; baseline: Baseline }
  /** The tests pass only in a new process, so every fault needs one. */
  | { kind: "cold"; version: string; ms: number }
  | { kind: "no-tests" };

/** Runs the tests with no fault. Throws a `RunFailure` unless they pass. */
export async function runBaseline(bench: Workbench, lanes: Lanes): Promise<BaselineResult> {
  const surveys = new Map<string, GroupSurvey>();
  const red: RedGroup[] = [];
  let waiting: string[] | undefined;
  let version: string | undefined;
  await lanes.each(async (lane) => {
    const started = await lane.start();
    if (started === "deadline") throw endlessTest(bench, undefined, lane.output());
    if (started === "closed") return;
    version = started.version;
    waiting ??= [...started.groups];
    for (let name = waiting.shift(); name !== undefined; name = waiting.shift()) {
      const survey = await surveyGroup(lane, bench, name);
      if ("natural" in survey) surveys.set(name, survey);
      else if (survey.result.ending === "deadline")
        throw endlessTest(bench, survey.result.lastStarted, survey.output);
      else red.push(survey);
    }
  });
  if (version === undefined || red.length > 0)
    return coldBaseline(bench, lanes, red, version ?? "unknown");

  const ordered = [...surveys.values()].sort((a, b) => a.name.localeCompare(b.name));
  const baseline = mapReach(ordered, (site) => bench.sites[site]?.file ?? "");
  if ([...baseline.tests.values()].every((test) => test.skipped)) return { kind: "no-tests" };
  if (baseline.reach.size === 0) throw codeNeverLoaded(bench);
  await findOrderAcrossFiles(bench, lanes, baseline);
  return { kind: "warm", version, baseline };
}

/** Only the ordinary command can call the tests red: the warm runner itself may be what they mind. */
async function coldBaseline(
  bench: Workbench,
  lanes: Lanes,
  red: RedGroup[],
  version: string,
): Promise<BaselineResult> {
  await lanes.each((lane) => lane.close());
  const { ending, ms, output } = await lanes.first.runCold(undefined, bench.suiteTimeoutMs);
  if (ending === "passed") return { kind: "cold", version, ms };
  throw redBaseline(
    bench,
    red.flatMap((group) => group.failures),
    output,
  );
}

/** A file that fails out of order, and by itself too, rests on another file's tests. */
async function findOrderAcrossFiles(
  bench: Workbench,
  lanes: Lanes,
  { groups, tests }: Baseline,
): Promise<void> {
  const quarantined = [...tests.values()].filter((test) => test.flaky).map((test) => test.key);
  for (const group of groups.filter(({ files }) => files.length > 1)) {
    for (const { path } of group.files.filter((file) => file.orderMatters)) {
      const alone = { group: group.name, files: [path], quarantined, quietMs: bench.testTimeoutMs };
      group.orderMatters ||= !passed(await lanes.first.run({ ...alone, record: true }));
    }
  }
}
