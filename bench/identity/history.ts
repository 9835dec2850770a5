import { execFileSync } from "node:child_process";
import type { ReportFile, ScoreReport } from "../../packages/core/src/index.ts";
import { isProductPath, languageOf } from "../../packages/score/src/discovery/source-paths.ts";
import { allMissedIn, reportOfFiles } from "../../packages/score/src/testing/all-missed.ts";

export const SOURCE = [
  "*.py",
  "*.js",
  "*.jsx",
  "*.mjs",
  "*.cjs",
  "*.ts",
  "*.tsx",
  "*.mts",
  "*.cts",
];

export function git(folder: string, ...args: string[]): string {
  return execFileSync("git", ["-C", folder, ...args], { encoding: "utf8", maxBuffer: 2 ** 30 });
}

export interface Commit {
  sha: string;
  report: ScoreReport;
}

/** The last commits on `ref` that changed the product's source, and the one before; oldest first. */
export async function readHistory(folder: string, ref: string, count: number): Promise<Commit[]> {
  const parsed = new Map<string, ReportFile | undefined>();
  const commits: Commit[] = [];
  let last: string | undefined;
  for (const sha of git(folder, "rev-list", "--first-parent", ref, "--").trim().split("\n")) {
    const entries = sourceEntries(folder, sha);
    if (last === entries.join()) continue;
    last = entries.join();
    const files: Parameters<typeof reportOfFiles>[0] = [];
    for (const entry of entries) {
      const [blob = "", path = ""] = entry.split("\t");
      if (!parsed.has(entry)) {
        parsed.set(entry, await allMissedIn(path, git(folder, "cat-file", "blob", blob)));
      }
      files.push([path, parsed.get(entry)]);
    }
    if (commits.unshift({ sha, report: reportOfFiles(files) }) > count) break;
  }
  return commits;
}

function sourceEntries(folder: string, sha: string): string[] {
  const entries = git(folder, "ls-tree", "-rz", sha)
    .split("\0")
    .flatMap((entry) => /^100\d+ blob (.*)$/.exec(entry)?.[1] ?? []);
  const pathOf = (entry: string): string => entry.slice(entry.indexOf("\t") + 1);
  const paths = new Set(entries.map(pathOf));
  return entries.filter(
    (entry) => languageOf(pathOf(entry)) && isProductPath(pathOf(entry), ".", paths),
  );
}
