import type { Mutant } from "../../packages/core/src/index.ts";
import { SOURCE, git, type Commit } from "./history.ts";

interface Hunk {
  /** The first old line that it replaces or comes before, and how many it replaces and adds. */
  line: number;
  removed: number;
  added: number;
}

/**
 * The faults on lines that git says a commit left alone, each with its later self. Git is the
 * referee here, so nothing of Proctor's own matching is used.
 */
export function untouchedFaults(folder: string, from: Commit, to: Commit): [Mutant, Mutant][] {
  const options = ["--histogram", "--find-renames", "--unified=0", "--no-prefix"];
  const diff = git(folder, "diff", ...options, from.sha, to.sha, "--", ...SOURCE);
  const patches = new Map(`\n${diff}`.split("\ndiff --git ").slice(1).map(readPatch));

  return Object.entries(from.report.files).flatMap(([path, { mutants }]) => {
    const { newPath = path, hunks = [] } = patches.get(path) ?? {};
    const later = new Map(to.report.files[newPath]?.mutants.map((each) => [keyOf(each, 0), each]));
    return mutants.flatMap((mutant): [Mutant, Mutant][] => {
      const { start, end } = mutant.location;
      if (hunks.some(({ line, removed }) => line <= end.line && line + removed > start.line)) {
        return [];
      }
      const above = hunks.filter(({ line }) => line <= start.line);
      const shift = above.reduce((sum, { added, removed }) => sum + added - removed, 0);
      const same = later.get(keyOf(mutant, shift));
      return same ? [[mutant, same]] : [];
    });
  });
}

function readPatch(patch: string): [string, { newPath: string; hunks: Hunk[] }] {
  const [header = ""] = patch.split("\n@@", 1);
  const path = /^(?:rename from|---) (.*?)\t?$/m.exec(header)?.[1] ?? "";
  const newPath = /^rename to (.*)$/m.exec(header)?.[1] ?? path;
  const hunks = [...patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/gm)].map(
    ([, line, removed = "1", added = "1"]) => ({
      line: Number(line) + (removed === "0" ? 1 : 0),
      removed: Number(removed),
      added: Number(added),
    }),
  );
  return [path, { newPath, hunks }];
}

function keyOf(
  { location: { start, end }, mutatorName, replacement }: Mutant,
  shift: number,
): string {
  const place = [start.line + shift, start.column, end.line + shift, end.column];
  return JSON.stringify([place, mutatorName, replacement]);
}
