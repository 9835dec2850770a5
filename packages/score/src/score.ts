import { RunFailure, type ScoreReport } from "@proctor/core";
import { openServicePool } from "@proctor/runners";
import { noTests } from "./baseline/baseline-failures.ts";
import { readTree } from "./discovery/read-tree.ts";
import { affectedSuites } from "./projects/affected-suites.ts";
import { type SkippedFile, findProjects } from "./projects/find-projects.ts";
import { ProjectOutcomes } from "./projects/project-outcomes.ts";
import { setUp } from "./projects/set-up.ts";
import { buildReport } from "./report/build-report.ts";
import type { ScoreOptions } from "./score-options.ts";
import { scoreSuites } from "./score-suites.ts";
import { readChange } from "./selection/read-change.ts";

/** Plants faults one at a time and reports which ones the tests notice. Throws a `RunFailure` when it cannot. */
export async function score(options: ScoreOptions): Promise<ScoreReport> {
  const began = performance.now();
  const { config, onProgress, base, only, paths = [] } = options;
  onProgress({ type: "progress", phase: "discover", message: "Finding source and tests" });
  const tree = await readTree(options.root);
  const layout = findProjects(tree, paths, config);
  if (layout.suites.length === 0) throw noTests([]);
  const outcomes = new ProjectOutcomes(layout, config, options.keepGoing);
  if (base === undefined) outcomes.checkFolders(tree);

  const withSource = layout.suites.filter(({ projects }) => projects.length > 0);
  if (withSource.length === 0) throw noSource(layout.skippedFiles);
  const sources = withSource.flatMap(({ projects }) => projects.flatMap((it) => it.sources));
  const change =
    base === undefined ? undefined : await readChange(tree.root, base, new Set(sources));
  const wanted = change && !only ? affectedSuites(tree, withSource, change.paths) : withSource;
  const isWhole = wanted.length === withSource.length;

  const pool = await openServicePool(wanted.length > 0 ? config.services : {}, options.signal);
  try {
    const backings =
      wanted.length > 0
        ? await setUp(tree, wanted, { layout, pool, outcomes }, options)
        : new Map();
    const job = { tree, layout, backings, outcomes, change, isWhole, began };
    const result = await scoreSuites(job, options);
    const skippedFiles = [...layout.skippedFiles, ...result.skippedFiles];
    const [failure] = outcomes.failures();
    if (result.suites.length === 0) {
      if (failure && (isWhole || failure.kind !== "no-tests")) throw new RunFailure(failure);
      if (isWhole) throw noSource(skippedFiles);
    }
    const reported = outcomes.report(
      !change && !only && paths.length === 0 && !options.tests?.length,
    );
    return buildReport({
      ...result,
      tree,
      projects: reported.projects,
      skippedFiles: [...skippedFiles, ...reported.skippedFiles],
      isInScope: (path) => !only && (change?.paths.has(path) ?? true),
      paths: paths.length > 0 ? paths : config.score.paths,
      seconds: Math.round(performance.now() - began) / 1000,
    });
  } finally {
    await pool.close();
  }
}

function noSource(skippedFiles: readonly SkippedFile[]): RunFailure {
  return new RunFailure({
    kind: "no-source",
    message: "No source was found in which a fault could be planted.",
    details: skippedFiles.slice(0, 10).map(({ path, reason }) => `${path}: ${reason}`),
    advice:
      "Name the Python, TypeScript or JavaScript to score, as arguments or with `score.paths` in proctor.yaml.",
  });
}
