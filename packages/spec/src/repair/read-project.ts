import { type Dirent, existsSync, lstatSync, readdirSync } from "node:fs";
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

const MOST_FILES = 300_000;
const MOST_BYTES = 1_000_000;
const MOST_SOURCE = 3_000_000;
const MOST_DIGESTED_MB = 200;
const NOT_THE_PROJECT = /^(\..*|node_modules|__pycache__)$/;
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

/** Plain files of a size to read, outside installed packages and hidden folders. */
export function listFiles(root: string, from = "."): string[] {
  const files: string[] = [];
  const folders = [from];
  for (const folder of folders) {
    const entries = readable(join(root, folder));
    if (folder !== from && entries.some(({ name }) => /^(pyvenv\.cfg|conda-meta)$/.test(name)))
      continue;
    for (const entry of entries) {
      const path = posix.join(folder, entry.name);
      if (entry.isDirectory() && !NOT_THE_PROJECT.test(entry.name)) folders.push(path);
      const size = entry.isFile() && lstatSync(join(root, path), { throwIfNoEntry: false })?.size;
      if (typeof size === "number" && size <= MOST_BYTES) files.push(path);
    }
    if (files.length + folders.length > MOST_FILES) {
      const message = `This folder holds more than ${MOST_FILES} files.`;
      throw new RunFailure({
        kind: "limit-reached",
        message,
        advice: "Run Proctor in one project's folder.",
      });
    }
  }
  return files.sort();
}

function readable(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // Such as a database's folder, which another user owns.
    return [];
  }
}

export function readAll(root: string, paths: readonly string[], what: string): Map<string, string> {
  let room = MOST_SOURCE;
  const refuse = (problem: string): never => {
    const advice =
      "A repair reads plain UTF-8 files of up to 1 MB, and 3 MB in all, and follows no link.";
    throw new RunFailure({ kind: "no-source", message: `${what} ${problem}.`, advice });
  };
  return new Map(
    paths.map((path) => {
      const text = readProjectFile(root, path) ?? refuse(`cannot be read from ${path}`);
      room -= text.length;
      return room < 0 ? refuse("is too large") : [path, text];
    }),
  );
}

/** Goes by the sizes alone, so that too much is refused before any of it is read. */
export function requireAtMost(
  megabytes: number,
  root: string,
  listed: readonly string[],
  what: string,
): void {
  let room = megabytes * 1_000_000;
  for (const path of listed) {
    room -= lstatSync(join(root, path), { throwIfNoEntry: false })?.size ?? 0;
    if (room >= 0) continue;
    throw new RunFailure({
      kind: "limit-reached",
      message: `The project's ${what} take more than ${megabytes} MB, which is more than a repair reads.`,
      advice: "Move generated files and data into a folder whose name starts with a dot.",
    });
  }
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
