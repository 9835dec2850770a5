import { posix } from "node:path";
import { verdictOf } from "@proctor/core";
import { isWithin } from "@proctor/runners";
import type { Baseline } from "./baseline/baseline.ts";
import { type BaselineResult, runBaseline, startRunners } from "./baseline/run-baseline.ts";
import { VerdictCache } from "./cache/verdict-cache.ts";
import type { VerdictStore } from "./cache/verdict-store.ts";
import type { Project } from "./discovery/discover.ts";
import { pathInTree } from "./discovery/find-sources.ts";
import type { Tree } from "./discovery/read-tree.ts";
import type { Fault } from "./faults/fault.ts";
import { type Lanes, withLanes } from "./lanes/with-lanes.ts";
import { type Workbench, buildWorkbench } from "./lanes/workbench.ts";
import type { ScoredProject } from "./report/build-report.ts";
import type { ScoreOptions } from "./score-options.ts";
import type { Scope } from "./selection/scope.ts";
import { withinBudget } from "./selection/within-budget.ts";
import { CommandJudge } from "./verdicts/command-judge.ts";
import { ConfirmingJudge } from "./verdicts/confirming-judge.ts";
import { KillerHistory } from "./verdicts/killer-history.ts";
import type { VerdictBook } from "./verdicts/verdict-book.ts";
import type { Judge, RecordVerdict } from "./verdicts/verdict.ts";
import { WarmJudge } from "./verdicts/warm-judge.ts";

export interface ProjectJob {
  tree: Tree;
  project: Project;
  /** The project's faults that may be chosen. */
  candidates: readonly Fault[];
  scope: Scope;
  book: VerdictBook;
  store: VerdictStore | undefined;
  /** When its share of the time budget ends, on the clock of `performance.now()`. */
  endsAt: number;
}

/** Puts one project's verdicts in the book. Undefined when the project has no tests. */
export async function scoreProject(
  job: ProjectJob,
  options: ScoreOptions,
): Promise<ScoredProject | undefined> {
  const { tree, project, candidates, store } = job;
  const { directory } = project;
  const named = (options.tests ?? []).map((path) => pathInTree(tree, path));
  const testPaths = named
    .filter((path) => isWithin(path, directory))
    .map((path) => posix.relative(directory, path) || ".");
  if (named.length > 0 && testPaths.length === 0) return undefined;

  const message = `Running your tests with ${project.runner.name}${directory === "." ? "" : ` in ${directory}`}`;
  options.onProgress({ type: "progress", phase: "baseline", message });
  const bench = buildWorkbench(project, {
    tree,
    runner: await project.runner.locate(tree.root, directory),
    testPaths,
    testTimeoutMs: options.config.score.testTimeout * 1000,
    signal: options.signal,
  });

  return withLanes(bench, Math.min(options.workers, candidates.length), async (lanes) => {
    const warm = await startRunners(bench, lanes);
    const cache = store && new VerdictCache(store, bench, warm);
    const open = candidates.filter((fault) => options.confirm || !cache?.isSettled(fault));
    const openSites = new Set(open.map((fault) => bench.siteOf.get(fault) ?? -1));
    const result = await runBaseline(bench, lanes, warm, openSites);
    if (result.kind === "no-tests") return undefined;
    if (result.kind === "cold" && bench.runner.warmRunner) {
      const message =
        "These tests pass only under their ordinary command, so each fault needs a whole run";
      options.onProgress({ type: "progress", phase: "baseline", message });
    }
    try {
      await examine(
        { ...job, endsAt: shareOf(job.endsAt, options), confirm: options.confirm },
        bench,
        lanes,
        result,
        cache,
      );
    } finally {
      cache?.save();
    }
    const baseline = baselineOf(result);
    return {
      project,
      version: warm?.version ?? "unknown",
      tests: [...(baseline?.tests.values() ?? [])],
      testMs: lanes.all.reduce((sum, { testMs }) => sum + testMs, 0),
      reachOf: (fault) => baseline?.reach.get(bench.siteOf.get(fault) ?? -1),
    };
  });
}

async function examine(
  { scope, book, endsAt, confirm }: ProjectJob & Pick<ScoreOptions, "confirm">,
  bench: Workbench,
  lanes: Lanes,
  result: Exclude<BaselineResult, { kind: "no-tests" }>,
  cache: VerdictCache | undefined,
): Promise<void> {
  const baseline = baselineOf(result);
  if (baseline) cache?.useBaseline(baseline);
  const history = new KillerHistory();
  const waiting: Fault[] = [];
  for (const fault of await scope.choose(bench, baseline)) {
    const verdict = cache?.reuse(fault);
    if (verdict && !(confirm && verdictOf(verdict.status) === "missed")) book.reuse(fault, verdict);
    else waiting.push(fault);
    const killer = cache?.lastKiller(fault);
    if (killer) history.add(fault, killer);
  }

  const record: RecordVerdict = (fault, verdict) => {
    book.add(fault, verdict);
    cache?.keep(fault, verdict);
  };
  let judge: Judge;
  if (result.kind === "cold") judge = new CommandJudge(bench, result, record);
  else {
    const warm = (to: RecordVerdict): Judge => new WarmJudge(bench, result.baseline, history, to);
    judge = confirm ? new ConfirmingJudge(bench, result.baseline, warm, record) : warm(record);
  }
  const bySite = (a: Fault, b: Fault): number =>
    (bench.siteOf.get(a) ?? 0) - (bench.siteOf.get(b) ?? 0);
  book.resume(endsAt);
  const unexamined = await withinBudget({
    items: waiting,
    prioritize: (faults) => scope.prioritize(faults),
    mostMs: (fault) => judge.mostMs(fault) / lanes.all.length,
    leastRound: lanes.all.length,
    doRound: (faults) => judge.judge(faults.sort(bySite), lanes),
    msLeft: () => endsAt - performance.now(),
  });
  book.leaveUnsampled(unexamined, "Beyond the time budget");
}

/** The shards together plant faults for as long as one run would. */
function shareOf(endsAt: number, { shard }: ScoreOptions): number {
  const now = performance.now();
  return now + (endsAt - now) / (shard?.count ?? 1);
}

function baselineOf(result: BaselineResult): Baseline | undefined {
  return result.kind === "warm" ? result.baseline : undefined;
}
