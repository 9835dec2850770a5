import { posix } from "node:path";
import { isWithin } from "@proctor/runners";
import type { Baseline } from "./baseline/baseline.ts";
import { runBaseline } from "./baseline/run-baseline.ts";
import type { Project } from "./discovery/discover.ts";
import { pathInTree } from "./discovery/find-sources.ts";
import type { Tree } from "./discovery/read-tree.ts";
import type { Fault } from "./faults/fault.ts";
import { withLanes } from "./lanes/with-lanes.ts";
import { type Workbench, buildWorkbench } from "./lanes/workbench.ts";
import type { ScoredProject } from "./report/build-report.ts";
import type { ScoreOptions } from "./score-options.ts";
import { ColdJudge } from "./verdicts/cold-judge.ts";
import type { VerdictBook } from "./verdicts/verdict-book.ts";
import { WarmJudge } from "./verdicts/warm-judge.ts";

export interface ProjectJob {
  tree: Tree;
  project: Project;
  book: VerdictBook;
  /** The faults to examine, once it is known which tests reach them. */
  choose(bench: Workbench, baseline: Baseline | undefined): Fault[];
  /** At most this many will be chosen. */
  candidates: number;
}

/** Puts one project's verdicts in the book. Undefined when the project has no tests. */
export async function scoreProject(
  job: ProjectJob,
  options: ScoreOptions,
): Promise<ScoredProject | undefined> {
  const { tree, project, book } = job;
  const { directory } = project;
  const named = (options.tests ?? []).map((path) => pathInTree(tree, path));
  const testPaths = named
    .filter((path) => isWithin(path, directory))
    .map((path) => posix.relative(directory, path) || ".");
  if (named.length > 0 && testPaths.length === 0) return undefined;

  const message = `Running your tests with ${project.runner.name}${directory === "." ? "" : ` in ${directory}`}`;
  options.onProgress({ type: "progress", phase: "baseline", message });
  const runner = await project.runner.locate(tree.root, directory);
  const testTimeoutMs = options.config.score.testTimeout * 1000;
  const bench = buildWorkbench(project, {
    tree,
    runner,
    testPaths,
    testTimeoutMs,
    signal: options.signal,
  });

  return withLanes(bench, Math.max(1, Math.min(options.workers, job.candidates)), async (lanes) => {
    const result = await runBaseline(bench, lanes);
    if (result.kind === "no-tests") return undefined;
    const baseline = result.kind === "warm" ? result.baseline : undefined;
    const faults = job.choose(bench, baseline);
    const cold = new ColdJudge(bench, result.kind === "cold" ? result.ms : undefined);
    book.resume();
    if (baseline) await new WarmJudge(bench, baseline, cold, book).judge(faults, lanes);
    else await cold.judgeAll(faults, lanes, book);
    return { project, version: result.version, tests: [...(baseline?.tests.values() ?? [])] };
  });
}
