import { codeTokens, sourceLines, type ReportFile, type ScoreReport } from "@proctor/core";
import { InvalidInputError } from "../access/errors.ts";

const MOST_FILES = 10_000;
const MOST_FAULTS = 100_000;
const MOST_PROJECTS = 500;
const LONGEST_PATH = 500;
const LONGEST_SOURCE = 2_000_000;
/** Matching faults across runs copies about this many tokens from each side of each fault. */
const REACH = 24;
/** In characters. The most faults, in ordinary code, come to about half of it. */
const MOST_COPIED = 60_000_000;

export function refuse(problem: string): never {
  throw new InvalidInputError(`The report ${problem.slice(0, 600)}.`);
}

/** For what is not yet known to be a report, since finding that out takes many times its size. */
export function countWithinBounds(files: unknown, testFiles: unknown): number {
  const all = Object.values(Object(files) as Record<string, Partial<ReportFile> | null>);
  if (Math.max(all.length, Object.keys(Object(testFiles) as object).length) > MOST_FILES)
    refuse(`has more than ${MOST_FILES} files`);
  if (all.some((file) => (file?.source?.length ?? 0) > LONGEST_SOURCE))
    refuse(`has a file of more than ${LONGEST_SOURCE} characters`);
  const lists = all.map((file) => file?.mutants).filter((mutants) => Array.isArray(mutants));
  const faults = lists.reduce((sum, mutants) => sum + mutants.length, 0);
  return faults > MOST_FAULTS ? refuse(`has more than ${MOST_FAULTS} faults`) : faults;
}

/** What a schema cannot say, and pages and history rely on. */
export function requireSound({ files, proctor }: ScoreReport): void {
  if ((proctor.projects?.length ?? 0) > MOST_PROJECTS)
    refuse(`has more than ${MOST_PROJECTS} projects`);
  let copied = 0;
  for (const [path, { source, mutants }] of Object.entries(files)) {
    if (path === "" || path.length > LONGEST_PATH || /[\p{Cc}\p{Cs}]/u.test(path))
      refuse("has a path that is empty, too long or unprintable");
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
