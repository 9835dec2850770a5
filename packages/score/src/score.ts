import { RunFailure, type ScoreReport } from "@proctor/core";
import { noTests } from "./baseline/baseline-failures.ts";
import { VerdictStore } from "./cache/verdict-store.ts";
import { type Discovery, type Project, discover } from "./discovery/discover.ts";
import { pathInTree } from "./discovery/find-sources.ts";
import { readTree } from "./discovery/read-tree.ts";
import type { Fault } from "./faults/fault.ts";
import { type ScoredProject, buildReport } from "./report/build-report.ts";
import type { ScoreOptions } from "./score-options.ts";
import { scoreProject } from "./score-project.ts";
import { readScope } from "./selection/scope.ts";
import { isInShard } from "./selection/shard.ts";
import { VerdictBook } from "./verdicts/verdict-book.ts";

/** Plants faults one at a time and reports which ones the tests notice. Throws a `RunFailure` when it cannot. */
export async function score(options: ScoreOptions): Promise<ScoreReport> {
  const began = performance.now();
  const { config, onProgress } = options;
  const budgetEndsAt = began + 1000 * (options.budgetSeconds ?? config.score.budget);
  onProgress({ type: "progress", phase: "discover", message: "Finding source and tests" });
  const tree = await readTree(options.root);
  const paths = options.paths?.length ? options.paths : config.score.paths;
  const discovery = await discover(tree, paths, config);
  const projects = scorableProjects(discovery);
  const all = projects.flatMap(plantable);
  const book = new VerdictBook(all.length, onProgress);
  const scope = await readScope(tree, all, options, book);
  const store =
    options.cache === false ? undefined : new VerdictStore(tree.root, options.cacheFile);

  const scored: ScoredProject[] = [];
  const { skippedFiles } = discovery;
  let candidatesLeft = scope.candidates.size;
  for (const project of projects) {
    const candidates = plantable(project).filter((fault) => scope.candidates.has(fault));
    const now = performance.now();
    // The other shards are taken to have planted for as long as this one.
    const msLeft = budgetEndsAt - now - ((options.shard?.count ?? 1) - 1) * book.workMs;
    const endsAt = now + (msLeft * candidates.length) / candidatesLeft;
    candidatesLeft -= candidates.length;
    const job = { tree, project, candidates, scope, book, store, endsAt };
    const result =
      candidates.length === 0
        ? "Outside what was asked for"
        : ((await scoreProject(job, options)) ?? "Its project has no tests");
    if (typeof result !== "string") scored.push(result);
    else {
      for (const fault of candidates) book.leaveOut(fault, result);
      for (const { source } of project.files)
        skippedFiles.push({ path: source.path, reason: result, gap: true });
    }
  }
  if (scored.length === 0)
    throw noTests(projects.map(({ runner }) => `${runner.name} found none to run.`));

  const wholeRepository = paths.length === 0;
  const existing = new Set(all.map(({ id }) => id));
  // Shards' files hold no fault twice, so they can be joined.
  const shard = options.cacheFile ? options.shard : undefined;
  store?.tidy((id) => (existing.has(id) || !wholeRepository) && isInShard({ id }, shard));
  return buildReport({
    projects: scored,
    verdicts: book.verdicts,
    skippedFiles: skippedFiles.map((file) => ({
      ...file,
      gap: (file.gap && scope.includes(file.path)) || undefined,
    })),
    wholeRepository,
    ...(wholeRepository ? {} : { paths: paths.map((path) => pathInTree(tree, path)) }),
    unsampled: book.unsampled,
    reused: book.reused,
    seconds: Math.round(performance.now() - began) / 1000,
    testSeconds: Math.round(scored.reduce((sum, { testMs }) => sum + testMs, 0)) / 1000,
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
