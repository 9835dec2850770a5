import { posix } from "node:path";
import { RunFailure } from "@proctor/core";
import { isWithin } from "@proctor/runners";
import { noTests } from "./baseline/baseline-failures.ts";
import { runBaseline, startRunners } from "./baseline/run-baseline.ts";
import { SuiteInputs } from "./cache/suite-inputs.ts";
import { VerdictCache } from "./cache/verdict-cache.ts";
import type { VerdictStore } from "./cache/verdict-store.ts";
import { pathInTree } from "./discovery/find-sources.ts";
import type { ScoredFile } from "./discovery/read-sources.ts";
import type { Tree } from "./discovery/read-tree.ts";
import { type Examination, examine } from "./examine.ts";
import type { Fault } from "./faults/fault.ts";
import { withLanes } from "./lanes/with-lanes.ts";
import { buildWorkbench } from "./lanes/workbench.ts";
import { SuiteMemory } from "./memory/suite-memory.ts";
import type { Backing } from "./projects/set-up.ts";
import type { ScoredSuite } from "./report/build-report.ts";
import type { ScoreOptions } from "./score-options.ts";

export interface SuiteJob extends Pick<
  Examination,
  "suite" | "outcomes" | "scope" | "book" | "endsAt"
> {
  tree: Tree;
  /** The part of the tree that its verdicts can rest on. */
  inputs: () => Tree;
  files: ScoredFile[];
  backing: Backing;
  /** The suite's faults that may be chosen. */
  candidates: readonly Fault[];
  store: VerdictStore | undefined;
}

/** Puts one suite's verdicts in the book. */
export async function scoreSuite(job: SuiteJob, options: ScoreOptions): Promise<ScoredSuite> {
  const { tree, suite, candidates, store } = job;
  const { directory, runner } = suite;
  const { config, confirm, onProgress } = options;
  const foundNone = noTests([`${runner.name} found none to run.`]);
  const newTests = [...(options.newTests ?? [])];
  const named = [
    ...(options.tests ?? []).map((path) => pathInTree(tree, path)),
    ...newTests.map(([path]) => path),
  ];
  const testPaths = named
    .filter((path) => isWithin(path, directory))
    .map((path) => posix.relative(directory, path) || ".");
  if (named.length > 0 && testPaths.length === 0) throw foundNone;

  const say = (message: string): void =>
    onProgress({ type: "progress", phase: "baseline", message });
  say(`Running your tests with ${runner.name}${directory === "." ? "" : ` in ${directory}`}`);
  const bench = buildWorkbench(job.files, {
    tree,
    directory,
    projects: suite.projects,
    backing: job.backing,
    runner: await runner.locate(tree.root, directory),
    testPaths,
    overlay: new Map(newTests.map(([path, text]) => [path, Buffer.from(text)])),
    testTimeoutMs: config.score.testTimeout * 1000,
    slowMs: config.score.slowSuite * 1000,
    signal: options.signal,
  });

  return withLanes(bench, Math.min(options.workers, candidates.length), async (lanes) => {
    const warm = await startRunners(bench, lanes);
    const inputs = store && new SuiteInputs(job.inputs(), bench, warm, store.isPortable);
    const cache = store && inputs && new VerdictCache(store, bench, inputs);
    const memory = store && inputs && warm && new SuiteMemory(store, bench, inputs, options);
    const open = candidates.filter((fault) => confirm || !cache?.isSettled(fault));
    const result = await runBaseline(bench, lanes, {
      warm,
      open: new Set(open.map((fault) => bench.siteOf.get(fault) ?? -1)),
      memory,
      mayDropProjects: options.keepGoing ?? false,
    });
    if (result.kind === "no-tests") throw foundNone;
    if (result.kind === "cold" && bench.runner.warmRunner) {
      const cause = result.cause ? ` (${result.cause})` : "";
      say(`The tests need their ordinary command, so each fault takes a whole run${cause}`);
    }
    const { baseline, dropped } =
      result.kind === "warm" ? result : { baseline: undefined, dropped: undefined };
    for (const [project, failure] of dropped?.failures ?? []) job.outcomes.fail(project, failure);

    const stamps = baseline && (await memory?.remember(baseline));
    if (baseline) cache?.useBaseline(baseline, stamps);
    try {
      await examine({ ...job, bench, lanes, result, cache, confirm });
    } catch (error) {
      if (error instanceof RunFailure && error.failure.kind === "red-baseline") memory?.forget();
      throw error;
    } finally {
      cache?.save();
      if (baseline) memory?.rememberFlaky(baseline);
    }
    const unscored = job.outcomes.unscoredIn(suite);
    return {
      suite,
      files: job.files.filter(({ source }) => !unscored.has(source.path)),
      version: warm?.version ?? "unknown",
      tests: [...(baseline?.tests.values() ?? [])],
      testMs: lanes.all.reduce((sum, { testMs }) => sum + testMs, 0),
      reachOf: (fault) => baseline?.reach.get(bench.siteOf.get(fault) ?? -1),
    };
  });
}
