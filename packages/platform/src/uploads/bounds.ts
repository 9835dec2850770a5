import { codeTokens, sourceLines, type ReportFile, type ScoreReport } from "@proctor/core";
import { InvalidInputError } from "../access/errors.ts";

const MOST_FILES = 10_000;
const MOST_FAULTS = 100_000;
const MOST_PROJECTS = 500;
const LONGEST_PATH = 500;
const UNPRINTABLE = /[\p{Cc}\p{Cs}]/u;
const LONGEST_SOURCE = 2_000_000;
const MOST_EXPLAINED_VALUES = 20_000;
/** Matching faults across runs copies about this many tokens from each side of each fault. */
const REACH = 24;
/** In characters. The most faults, in ordinary code, come to about half of it. */
const MOST_COPIED = 60_000_000;

export function refuse(problem: string): never {
  throw new InvalidInputError(`The report ${problem.slice(0, 600)}.`);
}

/** For what is not yet known to be a report, since finding that out takes many times its size. */
export function requireWithinBounds(files: unknown, testFiles: unknown): void {
  const paths = keysOf(files);
  if (Math.max(paths.length, keysOf(testFiles).length) > MOST_FILES)
    refuse(`has more than ${MOST_FILES} files`);
  // Naming a fault hashes its path, so a long one would be paid for by each of them.
  if (paths.some((path) => path === "" || path.length > LONGEST_PATH || UNPRINTABLE.test(path)))
    refuse("has a path that is empty, too long or unprintable");
  const all = paths.map((path) => (files as Record<string, Partial<ReportFile> | null>)[path]);
  if (all.some((file) => (file?.source?.length ?? 0) > LONGEST_SOURCE))
    refuse(`has a file of more than ${LONGEST_SOURCE} characters`);
  const lists = all.map((file) => file?.mutants).filter((mutants) => Array.isArray(mutants));
  const faults = lists.reduce((sum, mutants) => sum + mutants.length, 0);
  if (faults > MOST_FAULTS) refuse(`has more than ${MOST_FAULTS} faults`);
}

/** A string or a list would give a new key for each of its parts. The schema refuses both. */
function keysOf(value: unknown): string[] {
  return typeof value === "object" && value && !Array.isArray(value) ? Object.keys(value) : [];
}

/** Whether its mistakes can all be listed: one takes two bytes to make, and hundreds to describe. */
export function isExplainable(data: unknown): boolean {
  const values = [data];
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    const inside: unknown[] = Array.isArray(value) ? value : Object.values(value);
    if (values.length + inside.length > MOST_EXPLAINED_VALUES) return false;
    values.push(...inside);
  }
  return true;
}

/** What a schema cannot say, and pages and history rely on. */
export function requireSound({ files, proctor }: ScoreReport): void {
  if ((proctor.projects?.length ?? 0) > MOST_PROJECTS)
    refuse(`has more than ${MOST_PROJECTS} projects`);
  let copied = 0;
  for (const [path, { source, mutants }] of Object.entries(files)) {
    const lines = sourceLines(source);
    const lastLine = lines.positionAt(source.length).line;
    const { tokens, tokenAt } = codeTokens(source);
    for (const { start, end } of mutants.map(({ location }) => location)) {
      const [from, to] = [lines.offsetAt(start), lines.offsetAt(end)];
      if (from > to || start.line > end.line || end.line > lastLine || to > source.length)
        refuse(`has a fault outside the source of ${path}`);
      for (const at of [tokenAt(from), tokenAt(to)]) {
        const around = tokens.slice(Math.max(0, at - REACH), at + REACH);
        copied += around.reduce((sum, token) => sum + token.length, 0);
      }
    }
    if (copied > MOST_COPIED) refuse("has too much text around its faults to follow them");
  }
}
