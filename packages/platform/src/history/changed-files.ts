import { lookedFor, type Tally } from "@proctor/core";
import type { Manifest } from "../reports/stored-report.ts";

export interface FileChange {
  path: string;
  /** Null where that run has no such file. */
  base: Tally | null;
  head: Tally | null;
}

/**
 * The files whose verdicts differ, the largest change in missed faults first. A file that either
 * run examined only in part is left out, since its counts would differ for that reason alone.
 */
export function changedFiles(base: Manifest, head: Manifest): FileChange[] {
  const [before, after] = [talliesOf(base), talliesOf(head)];
  return [...new Set([...before.paths, ...after.paths])]
    .filter((path) => before.knows(path) && after.knows(path))
    .map((path) => ({ path, base: before.of(path), head: after.of(path) }))
    .filter((file) => changeIn("missed", file) > 0 || changeIn("caught", file) > 0)
    .sort((a, b) => changeIn("missed", b) - changeIn("missed", a) || (a.path < b.path ? -1 : 1));
}

function changeIn(verdict: "missed" | "caught", { base, head }: FileChange): number {
  return Math.abs((head?.[verdict] ?? 0) - (base?.[verdict] ?? 0));
}

function talliesOf({ files, head: { proctor } }: Manifest) {
  const tallies = new Map(files.map(({ path, tally }) => [path, tally]));
  const wasLookedFor = lookedFor(proctor);
  return {
    paths: tallies.keys(),
    of: (path: string) => tallies.get(path) ?? null,
    knows(path: string): boolean {
      const tally = tallies.get(path);
      return tally ? tally.unexamined === 0 : wasLookedFor(path);
    },
  };
}
