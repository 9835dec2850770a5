import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ProctorConfig, ScoreReport } from "@proctor/core";
import { type TestRunner, isWithin, testCommand, testRunners } from "@proctor/runners";
import type { SourceFile } from "../faults/fault.ts";
import { type FileFaults, findFaults } from "../faults/find-faults.ts";
import { type DecodedSource, UndecodableSource, decodeSource } from "../faults/source-encoding.ts";
import { findSources } from "./find-sources.ts";
import type { Tree } from "./read-tree.ts";
import { languageOf } from "./source-paths.ts";

const MAX_SOURCE_BYTES = 5_000_000;

export type SkippedFile = ScoreReport["proctor"]["skippedFiles"][number];

export interface ScoredFile extends FileFaults, Pick<DecodedSource, "encode"> {
  source: SourceFile;
}

/** A folder in which one runner is started, with the source that its tests answer for. */
export interface Project {
  runner: TestRunner;
  directory: string;
  files: ScoredFile[];
}

export interface Discovery {
  /** Every project with tests, even one that has nothing to score. */
  projects: Project[];
  skippedFiles: SkippedFile[];
}

export async function discover(
  tree: Tree,
  paths: readonly string[],
  config: ProctorConfig,
): Promise<Discovery> {
  const runners = config.test === undefined ? testRunners : [testCommand(config.test)];
  const projects = runners.flatMap((runner) =>
    runner
      .findProjects(tree.root, tree.files)
      .map((directory): Project => ({ runner, directory, files: [] })),
  );
  const innermostFirst = [...projects].sort((a, b) => depthOf(b) - depthOf(a));
  const { sources, excluded } = findSources(tree, paths, config.score.exclude);
  const skippedFiles: SkippedFile[] = excluded.map((path) => ({
    path,
    reason: "Excluded in proctor.yaml",
  }));
  for (const path of sources) {
    const language = languageOf(path);
    if (!language) continue;
    const project = innermostFirst.find(
      ({ runner, directory }) => runner.languages.includes(language) && isWithin(path, directory),
    );
    const file = project
      ? await readScoredFile(tree.root, { path, language })
      : gap("No test runner was found for it");
    if ("reason" in file) skippedFiles.push({ path, ...file });
    else if (file.faults.length > 0) project?.files.push(file);
  }
  return { projects, skippedFiles };
}

function gap(reason: string): Omit<SkippedFile, "path"> {
  return { reason, gap: true };
}

function depthOf({ directory }: Project): number {
  return directory === "." ? 0 : directory.split("/").length;
}

/** The file with its faults, or why it is left out. */
async function readScoredFile(
  root: string,
  file: Omit<SourceFile, "text">,
): Promise<ScoredFile | Omit<SkippedFile, "path">> {
  const absolute = join(root, file.path);
  if (statSync(absolute).size > MAX_SOURCE_BYTES) return gap("Larger than 5 MB");
  try {
    const { text, encode } = await decodeSource(readFileSync(absolute), file.language);
    const source = { ...file, text };
    const found = await findFaults(source);
    if ("skipReason" in found) return { reason: found.skipReason, gap: !found.onPurpose };
    return { ...found, source, encode };
  } catch (error) {
    if (error instanceof UndecodableSource) return gap(error.message);
    throw error;
  }
}
