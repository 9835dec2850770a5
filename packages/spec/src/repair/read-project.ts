import { existsSync, lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { type Brief, type ProctorConfig, RunFailure, languageOfName } from "@proctor/core";
import { plainText } from "@proctor/models/edits";
import { isWithin } from "@proctor/runners";
import { findProjects, isProductPath, isTestFile } from "@proctor/score";
import { readProjectFile } from "../examples/project-files.ts";
import { type TestedProject, stemOf } from "../examples/style/sample-tests.ts";
import { statWithin } from "../tasks/project-files.ts";
import type { Code } from "./coder/definitions.ts";
import { digestOf } from "./digest.ts";
import { noRunner } from "./jobs/tests-job.ts";
import { listFiles, readAll, requireAtMost } from "./read-files.ts";

const MOST_DIGESTED_MB = 200;
const BEARS_ON_TESTS = /\.(py|[cm]?[jt]sx?|json|toml|ini|cfg|ya?ml|txt|csv|snap|lock)$/;

export interface Project extends TestedProject {
  /** The task's own source, as it is saved. A module that is still to be written is not in it. */
  sources: Map<string, string>;
  /** The source file that stands for the task: its module, or the entry of its folder. */
  main: string;
  /** Whether a new file would be the task's own source. */
  mayAdd: (path: string) => boolean;
}

/** Runs nothing, not even git: the folder may be a stranger's. */
export function readProject(root: string, brief: Brief, config: ProctorConfig): Project {
  const files = listFiles(root);
  const isFile = languageOfName(brief.path) !== undefined;
  const known = new Set(files);
  const isOwn = (path: string): boolean =>
    isFile
      ? path === brief.path
      : isWithin(path, brief.path) &&
        !/^(\.\.|\/)/.test(path) &&
        path.endsWith(".py") === (brief.language === "python") &&
        languageOfName(path) !== undefined &&
        isProductPath(path, brief.path, known);
  const isThere = existsSync(join(root, brief.path));
  const paths = isFile && isThere ? [brief.path] : files.filter(isOwn);
  const sources = readAll(root, paths, "The task's source");
  const entry = paths.find((path) => /^(__init__|index)\./.test(posix.relative(brief.path, path)));
  const main = isFile ? brief.path : (entry ?? paths[0]);
  if (!main || (paths.length === 0 && !brief.isFresh) || !isReachable(root, main)) {
    throw new RunFailure({
      kind: "no-source",
      message: `There is no source at ${brief.path} to repair.`,
      advice: "Correct the task's path, or have the module written with --fresh.",
    });
  }

  // A project with no tests yet is about to have some.
  const firstTest =
    brief.language === "python" && !files.some((it) => isTestFile(it) && it.endsWith(".py"));
  const listed = firstTest ? [...files, "tests/test_first.py"] : files;
  const suite = findProjects({ root, files: listed }, [], config)
    .suites.filter(
      ({ runner, directory }) =>
        runner.languages.includes(brief.language) && isWithin(main, directory),
    )
    .filter(({ runner }) => /^(pytest|vitest|jest)$/.test(runner.name))
    .toSorted((a, b) => b.directory.length - a.directory.length)[0];
  if (!suite) throw noRunner(brief.path);
  const mayAdd = (path: string): boolean =>
    isOwn(path) && !existsSync(join(root, path)) && isReachable(root, path);
  return {
    root,
    files,
    runner: suite.runner.name,
    directory: suite.directory,
    sources,
    main,
    mayAdd,
  };
}

/** No link or file stands in the way to it. */
function isReachable(root: string, path: string): boolean {
  let place = path;
  while (!lstatSync(join(root, place), { throwIfNoEntry: false })) place = posix.dirname(place);
  return (
    !posix.isAbsolute(path) &&
    !path.split("/").includes("..") &&
    statWithin(root, place) !== undefined
  );
}

/** It changes with whatever is likely to change a test's result. */
export function projectDigest({ root, files }: Project): string {
  const bearing = files.filter((path) => BEARS_ON_TESTS.test(path));
  requireAtMost(MOST_DIGESTED_MB, root, bearing, "source, settings and data files");
  return digestOf(bearing.map((path) => [path, digestOf(readProjectFile(root, path) ?? "")]));
}

/** The project's own test files, those that name the task's module first. */
export function ownTestFiles({ root, files, main, directory }: Project): string[] {
  const stem = stemOf(main);
  const tests = files.filter(
    (it) =>
      isTestFile(it) && isWithin(it, directory) && it.endsWith(".py") === main.endsWith(".py"),
  );
  const { near = [], far = [] } = Object.groupBy(tests, (path) =>
    readProjectFile(root, path)?.includes(stem) ? "near" : "far",
  );
  return [...near, ...far];
}

/** What the coder starts from: the source with plain line ends, or empty files. */
export function startingCode({ sources, main }: Project, { isFresh }: Brief): Code {
  const paths = new Set([main, ...sources.keys()]);
  return new Map(
    [...paths].map((path) => [path, isFresh ? "" : plainText(sources.get(path) ?? "")]),
  );
}
