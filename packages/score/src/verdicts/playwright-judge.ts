import { verdictOf } from "@proctor/core";
import { playwright } from "@proctor/runners";
import { coldBaseline } from "../baseline/cold-baseline.ts";
import type { Fault } from "../faults/fault.ts";
import { withLanes } from "../lanes/with-lanes.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { Suite } from "../projects/find-projects.ts";
import type { ProjectOutcomes } from "../projects/project-outcomes.ts";
import { CommandJudge } from "./command-judge.ts";
import type { FaultVerdict, Judge, RecordVerdict } from "./verdict.ts";

/** Gives the faults that a project's other tests miss to its Playwright tests, where the config asks for that. */
export async function withPlaywright(
  { bench, suite, outcomes }: { bench: Workbench; suite: Suite; outcomes: ProjectOutcomes },
  faults: readonly Fault[],
  first: (record: RecordVerdict) => Judge,
  record: RecordVerdict,
): Promise<Judge> {
  const missed = new Map<Fault, FaultVerdict>();
  const conclude: RecordVerdict = (fault, verdict) => {
    const isCaught = verdictOf(verdict.status) === "caught";
    if (isCaught) record(fault, { ...verdict, reason: "Playwright's tests fail with it" });
    else record(fault, (verdict.status === "NoCoverage" && missed.get(fault)) || verdict);
  };

  const seconds: { bench: Workbench; judge: Judge }[] = [];
  for (const project of bench.runner.runsAlone ? [] : suite.projects) {
    const { directory, playwrightIn, sources } = project;
    const own = new Set(sources);
    if (!playwrightIn || !faults.some(({ file }) => own.has(file.path))) continue;
    await outcomes.attemptFor(suite, project, async () => {
      const runner = await playwright(playwrightIn).locate(bench.tree.root, directory);
      const files = new Map([...bench.files].filter(([path]) => own.has(path)));
      const second = { ...bench, directory, runner, files, testPaths: [] };
      const baseline = await withLanes(second, 1, (lanes) => coldBaseline(second, lanes, []));
      seconds.push({ bench: second, judge: new CommandJudge(second, baseline, conclude) });
    });
  }
  if (seconds.length === 0) return first(record);

  const secondOf = ({ file }: Fault) => seconds.find((each) => each.bench.files.has(file.path));
  const own = first((fault, verdict) => {
    if (verdictOf(verdict.status) === "missed" && secondOf(fault)) missed.set(fault, verdict);
    else record(fault, verdict);
  });
  return {
    mostMs: (fault) => own.mostMs(fault) + (secondOf(fault)?.judge.mostMs(fault) ?? 0),
    async judge(round, lanes) {
      await own.judge(round, lanes);
      for (const second of seconds) {
        const waiting = [...missed.keys()].filter((fault) => secondOf(fault) === second);
        if (waiting.length > 0)
          await withLanes(second.bench, 1, (alone) => second.judge.judge(waiting, alone));
      }
      missed.clear();
    },
  };
}
