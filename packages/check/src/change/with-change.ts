import { lstatSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { RunFailure, badUsage } from "@proctor/core";
import { git } from "@proctor/score";
import { type Change, MAX_CHANGED_FILES, MAX_FILE_BYTES, type Snapshot } from "./change.ts";
import { openGitObjects } from "./git-objects.ts";
import { pairMoves } from "./pair-moves.ts";
import { gitEntries } from "./run-git.ts";
import { commitSnapshot, snapshotOver } from "./snapshots.ts";

const DIFF = ["diff", "--name-only", "-z", "--no-renames", "--no-relative", "--no-ext-diff"];
/** What an install or a test run leaves, in a repository that has not yet had git ignore it. */
const LEAVINGS = /(^|\/)(node_modules|__pycache__|\.venv|\.proctor|\.pytest_cache)(\/|$)/;

export interface ChangeSource {
  /** Any folder in the repository. */
  root: string;
  /** The change starts where it left this ref. By default, at the last commit. */
  base?: string;
  /** The commit at which it ends, so that only git objects are read. By default, the working tree. */
  head?: string;
}

/** Reads a change from git, running none of its code. It can be read until `use` has ended. */
export async function withChange<Result>(
  source: ChangeSource,
  use: (change: Change) => Promise<Result>,
): Promise<Result> {
  const { root, baseCommit, headCommit, newest } = await locate(source);
  const objects = openGitObjects(root);
  try {
    const [before, edited, untracked] = await Promise.all([
      commitSnapshot(root, baseCommit, objects),
      gitEntries(root, [...DIFF, baseCommit, ...(headCommit ? [headCommit] : []), "--"]),
      headCommit ? [] : gitEntries(root, ["ls-files", "-z", "--others", "--exclude-standard"]),
    ]);
    const touched = [...new Set([...edited, ...untracked.filter((it) => !LEAVINGS.test(it))])];
    if (touched.length > MAX_CHANGED_FILES) throw tooLarge(touched.length);
    const after = headCommit
      ? await commitSnapshot(root, headCommit, objects)
      : onDisk(root, before, touched);
    const files = await pairMoves(touched, before, after);
    const baseTip = newest === baseCommit ? undefined : await commitSnapshot(root, newest, objects);
    return await use({ root, baseCommit, headCommit, before, after, baseTip, files });
  } finally {
    objects.close();
  }
}

function onDisk(root: string, base: Snapshot, touched: string[]): Snapshot {
  const isFile = (path: string): boolean =>
    lstatSync(join(root, path), { throwIfNoEntry: false })?.isFile() ?? false;
  const written = new Set(touched.filter(isFile));
  const gone = new Set(touched.filter((path) => !written.has(path)));
  return snapshotOver(base, { written, gone }, async (path) => {
    const { size } = await stat(join(root, path));
    return size > MAX_FILE_BYTES ? undefined : readFile(join(root, path));
  });
}

async function locate({
  root: folder,
  base,
  head,
}: ChangeSource): Promise<Pick<Change, "root" | "baseCommit" | "headCommit"> & { newest: string }> {
  const tip = `${head ?? "HEAD"}^{commit}`;
  const [root, tipCommit, fork, newest] = await Promise.all(
    [
      ["rev-parse", "--show-toplevel"],
      ["rev-parse", "--verify", "--end-of-options", tip],
      ["merge-base", "--end-of-options", base ?? tip, tip],
      ["rev-parse", "--verify", "--end-of-options", base ? `${base}^{commit}` : tip],
    ].map(async (args) => (await git(folder, ...args))?.replace(/\n$/, "")),
  );
  if (!root || !tipCommit) {
    throw badUsage(
      root ? "This repository has no commit yet." : "This folder is in no git repository.",
      "A check compares a change with a commit. Commit the code as it was, then change it.",
    );
  }
  if (!fork || !newest) {
    throw badUsage(
      `${base} is not a commit that shares history with this one.`,
      "Give --base a branch, tag or commit. In a shallow clone, fetch more history first.",
    );
  }
  return { root, baseCommit: fork, headCommit: head && tipCommit, newest };
}

function tooLarge(count: number): RunFailure {
  return new RunFailure({
    kind: "limit-reached",
    message: `The change touches ${count} files, and a check takes at most ${MAX_CHANGED_FILES}.`,
    advice: "Have git ignore what is generated, or split the change.",
  });
}
