import { badUsage } from "@proctor/core";
import { git, gitPaths } from "../discovery/git.ts";
import type { Fault } from "../faults/fault.ts";

/** What differs between the working tree and the commit at which it left a base. */
export interface Change {
  baseCommit: string;
  /** Added, edited and deleted files, from the folder being scored. */
  paths: ReadonlySet<string>;
  touches(fault: Fault): boolean;
}

const HUNK = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm;
const DIFF = [
  "--text",
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--relative",
  "--no-renames",
];

export async function readChange(
  root: string,
  base: string,
  sources: ReadonlySet<string>,
): Promise<Change> {
  const baseCommit = (await git(root, "merge-base", "--end-of-options", base, "HEAD"))?.trim();
  if (!baseCommit) {
    throw badUsage(
      `${base} is not a commit that shares history with this one.`,
      "Give --base a branch, tag or commit. In a shallow clone, fetch more history first.",
    );
  }
  return changeSince(root, baseCommit, sources);
}

/** What the last commit and any uncommitted work changed. Undefined where there is no such history. */
export async function readLatestChange(
  root: string,
  sources: ReadonlySet<string>,
): Promise<Change | undefined> {
  const commits = await git(root, "rev-list", "--first-parent", "--max-count=2", "HEAD");
  const oldest = commits?.trim().split("\n").at(-1);
  return oldest ? changeSince(root, oldest, sources) : undefined;
}

async function changeSince(
  root: string,
  baseCommit: string,
  sources: ReadonlySet<string>,
): Promise<Change> {
  const untracked = new Set(await gitPaths(root, "ls-files", "--others", "--exclude-standard"));
  const edited = await gitPaths(root, "diff", ...DIFF, "--name-only", baseCommit);
  const ranges = new Map<string, [number, number][]>();
  for (const path of edited.filter((path) => sources.has(path))) {
    const diff = await git(
      root,
      "diff",
      ...DIFF,
      "--unified=0",
      baseCommit,
      "--",
      `:(literal)${path}`,
    );
    ranges.set(path, [...(diff ?? "").matchAll(HUNK)].flatMap(addedLines));
  }
  return {
    baseCommit,
    paths: new Set([...untracked, ...edited]),
    touches: ({ file, location: { start, end } }) =>
      untracked.has(file.path) ||
      (ranges.get(file.path) ?? []).some(
        ([first, last]) => first <= end.line && start.line <= last,
      ),
  };
}

function addedLines([, first, count = "1"]: RegExpExecArray): [number, number][] {
  return count === "0" ? [] : [[Number(first), Number(first) + Number(count) - 1]];
}
