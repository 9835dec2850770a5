import { RunFailure, type ScoreReport } from "@proctor/core";
import { noTests } from "./baseline/baseline-failures.ts";
import { type Discovery, type Project, discover } from "./discovery/discover.ts";
import { readTree } from "./discovery/read-tree.ts";
import type { Fault } from "./faults/fault.ts";
import { type ScoredProject, buildReport } from "./report/build-report.ts";
import type { ScoreOptions } from "./score-options.ts";
import { type ProjectJob, scoreProject } from "./score-project.ts";
import { concernsChange } from "./selection/reached-by-change.ts";
import { readChange } from "./selection/read-change.ts";
import { sample } from "./selection/sample.ts";
import { VerdictBook } from "./verdicts/verdict-book.ts";

/** Plants faults one at a time and reports which ones the tests notice. Throws a `RunFailure` when it cannot. */
export async function score(options: ScoreOptions): Promise<ScoreReport> {
  const began = performance.now();
  const { config, onProgress } = options;
  onProgress({ type: "progress", phase: "discover", message: "Finding source and tests" });
  const tree = await readTree(options.root);
  const paths = options.paths?.length ? options.paths : config.score.paths;
  const discovery = await discover(tree, paths, config.score.exclude);
  const projects = scorableProjects(discovery);
  const all = projects.flatMap(plantable);
  const change =
    options.base === undefined
      ? undefined
      : await readChange(tree.root, options.base, new Set(all.map(({ file }) => file.path)));

  const book = new VerdictBook(all.length, onProgress);
  const keep = (faults: Fault[], kept: readonly Fault[], reason: string): Fault[] => {
    const staying = new Set(kept);
    for (const fault of faults) if (!staying.has(fault)) book.leaveOut(fault, reason);
    return faults.filter((fault) => staying.has(fault));
  };
  const wanted = new Set(
    options.only ? keep(all, named(all, options.only), "Not the fault asked for") : all,
  );

  const scored: ScoredProject[] = [];
  const { skippedFiles } = discovery;
  for (const project of projects) {
    const candidates = plantable(project).filter((fault) => wanted.has(fault));
    const share =
      options.mutants === undefined
        ? Infinity
        : shareOfSample(candidates, [...wanted], options.mutants, options.seed);
    const choose: ProjectJob["choose"] = (bench, baseline) => {
      const concerned = change
        ? candidates.filter(concernsChange(change, bench, baseline))
        : candidates;
      const inScope = keep(candidates, concerned, "Outside the change");
      return share < inScope.length
        ? keep(inScope, sample(inScope, share, options.seed ?? "0"), "Outside the sample")
        : inScope;
    };
    const job = { tree, project, book, choose, candidates: Math.min(candidates.length, share) };
    const result =
      job.candidates === 0
        ? "Outside what was asked for"
        : ((await scoreProject(job, options)) ?? "Its project has no tests");
    if (typeof result !== "string") scored.push(result);
    else {
      for (const fault of candidates) book.leaveOut(fault, result);
      skippedFiles.push(
        ...project.files.map(({ source }) => ({ path: source.path, reason: result })),
      );
    }
  }
  if (scored.length === 0)
    throw noTests(projects.map(({ runner }) => `${runner.name} found none to run.`));

  const seconds = Math.round(performance.now() - began) / 1000;
  return buildReport({
    projects: scored,
    verdicts: book.verdicts,
    skippedFiles,
    wholeRepository: paths.length === 0,
    unsampled: [...book.verdicts.values()].filter(({ reason }) => reason === "Outside the sample")
      .length,
    reused: 0,
    seconds,
  });
}

function plantable({ files }: Project): Fault[] {
  return files.flatMap((file) => file.faults).filter((fault) => !fault.skipReason);
}

function scorableProjects({ projects, skippedFiles }: Discovery): Project[] {
  if (projects.length === 0) throw noTests([]);
  const scorable = projects.filter((project) => plantable(project).length > 0);
  if (scorable.length > 0) return scorable;
  throw new RunFailure({
    kind: "no-source",
    message: "No source was found in which a fault could be planted.",
    details: skippedFiles.slice(0, 10).map(({ path, reason }) => `${path}: ${reason}`),
    advice:
      "Name the Python, TypeScript or JavaScript to score, as arguments or with `score.paths` in proctor.yaml.",
  });
}

function named(faults: readonly Fault[], ids: readonly string[]): Fault[] {
  const byId = new Map(faults.map((fault) => [fault.id, fault]));
  return ids.map((id) => {
    const fault = byId.get(id.trim().toLowerCase());
    if (fault) return fault;
    throw new RunFailure({
      kind: "bad-usage",
      message: `No fault has the id ${id}.`,
      advice:
        "Its code may have changed, or it may be skipped. Score again to see the current ids.",
    });
  });
}

/** How many of a sample over all projects fall to this one. */
function shareOfSample(
  own: readonly Fault[],
  all: readonly Fault[],
  size: number,
  seed = "0",
): number {
  const chosen = new Set(sample(all, size, seed));
  return own.filter((fault) => chosen.has(fault)).length;
}
