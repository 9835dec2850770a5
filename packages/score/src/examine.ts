import { verdictOf } from "@proctor/core";
import type { BaselineResult } from "./baseline/run-baseline.ts";
import type { VerdictCache } from "./cache/verdict-cache.ts";
import type { Fault } from "./faults/fault.ts";
import type { Lanes } from "./lanes/with-lanes.ts";
import type { Workbench } from "./lanes/workbench.ts";
import type { Suite } from "./projects/find-projects.ts";
import type { ProjectOutcomes } from "./projects/project-outcomes.ts";
import type { Scope } from "./selection/scope.ts";
import { withinBudget } from "./selection/within-budget.ts";
import { withPlaywright } from "./verdicts/playwright-judge.ts";
import { CommandJudge } from "./verdicts/command-judge.ts";
import { ConfirmingJudge } from "./verdicts/confirming-judge.ts";
import { KillerHistory } from "./verdicts/killer-history.ts";
import type { VerdictBook } from "./verdicts/verdict-book.ts";
import type { FaultVerdict, Judge, RecordVerdict } from "./verdicts/verdict.ts";
import { WarmJudge } from "./verdicts/warm-judge.ts";

export interface Examination {
  bench: Workbench;
  lanes: Lanes;
  result: Exclude<BaselineResult, { kind: "no-tests" }>;
  scope: Scope;
  book: VerdictBook;
  cache: VerdictCache | undefined;
  confirm: boolean | undefined;
  suite: Suite;
  outcomes: ProjectOutcomes;
  /** When planting that begins now must end. */
  endsAt: () => number;
}

const IN_DOUBT: FaultVerdict = { status: "Pending", reason: "Tests that fail reach it" };

/** Gives each of a suite's faults in scope a verdict, from the cache or by planting it. */
export async function examine(job: Examination): Promise<void> {
  const { bench, lanes, result, scope, book, cache, confirm } = job;
  const warm = result.kind === "warm" ? result : undefined;
  const history = new KillerHistory();
  const isScored = (): ((fault: Fault) => boolean) => {
    const unscored = job.outcomes.unscoredIn(job.suite);
    return ({ file }) => !unscored.has(file.path);
  };
  const waiting: Fault[] = [];
  for (const fault of (await scope.choose(bench, warm?.baseline)).filter(isScored())) {
    const verdict = cache?.reuse(fault);
    if (verdict && !(confirm && verdictOf(verdict.status) === "missed")) book.reuse(fault, verdict);
    else waiting.push(fault);
    const killer = cache?.lastKiller(fault);
    if (killer) history.add(fault, killer);
  }

  const siteOf = (fault: Fault): number => bench.siteOf.get(fault) ?? -1;
  const record: RecordVerdict = (fault, given) => {
    const isInDoubt =
      verdictOf(given.status) === "missed" && warm?.dropped?.reached.has(siteOf(fault));
    const verdict = isInDoubt ? IN_DOUBT : given;
    book.add(fault, verdict);
    cache?.keep(fault, verdict);
  };
  function ownJudge(to: RecordVerdict): Judge {
    if (result.kind === "cold") return new CommandJudge(bench, result, to);
    const first = (next: RecordVerdict): Judge =>
      new WarmJudge(bench, result.baseline, history, next);
    return confirm ? new ConfirmingJudge(bench, result.baseline, first, to) : first(to);
  }
  const judge = await withPlaywright(job, waiting, ownJudge, record);

  const endsAt = job.endsAt();
  book.resume(endsAt);
  const unexamined = await withinBudget({
    items: waiting.filter(isScored()),
    prioritize: (faults) => scope.prioritize(faults),
    mostMs: (fault) => judge.mostMs(fault) / lanes.all.length,
    leastRound: lanes.all.length,
    doRound: (faults) =>
      judge.judge(
        faults.sort((a, b) => siteOf(a) - siteOf(b)),
        lanes,
      ),
    msLeft: () => endsAt - performance.now(),
  });
  book.leaveUnsampled(unexamined, "Beyond the time budget");
}
