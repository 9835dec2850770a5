import { RunFailure } from "@proctor/core";
import type { Started } from "@proctor/runners";
import type { Lanes } from "../lanes/with-lanes.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { Recall, SuiteMemory } from "../memory/suite-memory.ts";
import { codeNeverLoaded, endlessTest } from "./baseline-failures.ts";
import type { Baseline } from "./baseline.ts";
import { type ColdBaseline, coldBaseline, refuseRedFiles } from "./cold-baseline.ts";
import { type Dropped, dropRedProjects } from "./drop-red-projects.ts";
import { findEntangled } from "./find-entangled.ts";
import { type GroupFacts, factsOf, withRecalled } from "./group-facts.ts";
import { mapReach } from "./map-reach.ts";
import { type RedGroup, surveyGroup } from "./survey-group.ts";

export type WarmStart = Exclude<Started, string>;

export type BaselineResult =
  | { kind: "warm"; baseline: Baseline; dropped: Dropped | undefined }
  | ColdBaseline
  | { kind: "no-tests" };

interface BaselineJob {
  warm: WarmStart | undefined;
  /** The sites that may need a verdict. Tests that reach one are also checked for state that they share. */
  open: ReadonlySet<number>;
  memory: SuiteMemory | undefined;
  mayDropProjects: boolean;
}

/** Undefined when this suite's runner cannot be kept warm. */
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

/** Runs the tests with no fault, or those that its memory cannot answer for. Throws a `RunFailure` unless they pass. */
export async function runBaseline(
  bench: Workbench,
  lanes: Lanes,
  job: BaselineJob,
): Promise<BaselineResult> {
  const { warm, memory } = job;
  if (!warm) return coldBaseline(bench, lanes, []);
  const recall = await memory?.recall();
  let { facts, red } = await surveyAll(bench, lanes, { ...job, warm }, recall);
  const unmoved = recall?.withoutMoved(facts);
  if (unmoved) ({ facts, red } = await surveyAll(bench, lanes, { ...job, warm }, unmoved));

  const mayDrop = job.mayDropProjects ? dropRedProjects(bench, red) : undefined;
  let dropped: Dropped | undefined;
  try {
    const wasSlow = recall || red.some(({ result }) => result.testMs >= bench.slowMs);
    if (wasSlow) await refuseRedFiles(bench, lanes, red);
    const wasPartial = recall && recall.groups.size > 0;
    if (wasPartial && (red.length > 0 || recall.missesNewCode(facts))) {
      const nothing = { ...recall, groups: new Map() };
      ({ facts, red } = await surveyAll(bench, lanes, { ...job, warm }, nothing));
    }
    if (red.length > 0) return await coldBaseline(bench, lanes, red);
  } catch (error) {
    if (!mayDrop || !(error instanceof RunFailure) || error.failure.kind !== "red-baseline")
      throw error;
    dropped = mayDrop;
  }

  const baseline = mapReach(
    facts.sort((a, b) => a.name.localeCompare(b.name)),
    bench,
  );
  if ([...baseline.tests.values()].every((test) => test.skipped)) {
    const [failure] = dropped?.failures.values() ?? [];
    if (failure) throw new RunFailure(failure);
    return { kind: "no-tests" };
  }
  if (baseline.reach.size === 0) throw codeNeverLoaded(bench);
  for (const group of baseline.groups) await findEntangled(lanes.first, group, bench.testTimeoutMs);
  return { kind: "warm", baseline, dropped };
}

async function surveyAll(
  bench: Workbench,
  lanes: Lanes,
  { warm, open }: BaselineJob & { warm: WarmStart },
  recall: Recall | undefined,
): Promise<{ facts: GroupFacts[]; red: RedGroup[] }> {
  const { keepsState } = bench.runner;
  const facts: GroupFacts[] = [];
  const red: RedGroup[] = [];
  const waiting = warm.groups.values();
  await lanes.each(async (lane) => {
    for (const name of waiting) {
      const recalled = recall?.groups.get(name);
      if (recalled && keepsState) {
        facts.push(recalled);
        continue;
      }
      const survey = await surveyGroup(lane, bench, {
        name,
        isOpen: (site) => recall !== undefined || open.has(site),
        without: recalled?.tests.map(({ key }) => key) ?? [],
        quarantined: recall?.flaky ?? [],
        isKnownSlow: recall !== undefined,
        spare: keepsState ? undefined : lanes.all[1],
      });
      if ("natural" in survey) facts.push(withRecalled(factsOf(survey), recalled));
      else if (survey.result.ending === "deadline")
        throw endlessTest(bench, survey.result.lastStarted, survey.output);
      else red.push(survey);
    }
    if (open.size > 0 && red.length === 0) await lane.start();
  });
  return { facts, red };
}
