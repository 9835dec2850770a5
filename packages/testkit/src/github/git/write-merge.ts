import { git } from "./run-git.ts";

interface Merge {
  into: string;
  from: string;
  message: string;
  squash?: boolean;
}

/** Stores a merge and returns its sha, without moving any branch. Throws on a conflict. */
export function writeMerge(gitDir: string, { into, from, message, squash }: Merge): string {
  const tree = git(gitDir, ["merge-tree", "--write-tree", into, from]);
  const parents = squash ? ["-p", into] : ["-p", into, "-p", from];
  return git(gitDir, ["commit-tree", tree, ...parents, "-m", message]);
}

/** Undoes `sha` directly on top of itself, then carries that change over to `tip`. */
export function writeRevert(gitDir: string, sha: string, tip: string): string {
  const message = `Revert ${sha}`;
  const undone = git(gitDir, ["commit-tree", `${sha}^1^{tree}`, "-p", sha, "-m", message]);
  return writeMerge(gitDir, { into: tip, from: undone, message, squash: true });
}
