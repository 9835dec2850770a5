import { COMMITTER, git } from "./run-git.ts";

// oxlint-disable-next-line no-control-regex -- with -z, git ends each field with NUL
const STATUS_AND_PATH = /([A-Z])\0([^\0]+)\0/g;

/** Each branch's name and the commit at its tip, in order of name. */
export function branchesOf(gitDir: string): Map<string, string> {
  const format = "--format=%(refname:lstrip=2) %(objectname)";
  const lines = linesOf(git(gitDir, ["for-each-ref", format, "refs/heads"]));
  return new Map(lines.map((line) => [line.slice(0, -41), line.slice(-40)]));
}

export function findCommit(gitDir: string, revision: string): string | undefined {
  const query = Buffer.from(`${revision}^{commit}\n`);
  const answer = git(gitDir, ["cat-file", "--batch-check=%(objectname)"], query);
  return /^[0-9a-f]{40}$/.test(answer) ? answer : undefined;
}

export function commitAt(gitDir: string, revision: string): string {
  const sha = findCommit(gitDir, revision);
  if (sha === undefined) throw new Error(`The repository has no branch or commit "${revision}".`);
  return sha;
}

/** The commits that `tip` reaches and none of `known` do, oldest first. */
export function commitsBeyond(gitDir: string, tip: string, known: string[]): string[] {
  return linesOf(git(gitDir, ["rev-list", "--reverse", tip, "--not", ...known]));
}

export function describeCommit(gitDir: string, sha: string) {
  const fields = git(gitDir, ["show", "--no-patch", "--format=%T%n%cI%n%B", sha]);
  const [tree, timestamp, ...message] = fields.split("\n");
  return {
    id: sha,
    tree_id: tree,
    message: message.join("\n"),
    timestamp,
    author: COMMITTER,
    committer: COMMITTER,
  };
}

export function changedPaths(gitDir: string, sha: string) {
  const options = ["-z", "--format=", "--name-status", "--no-renames", "--first-parent"];
  const changes = [...git(gitDir, ["show", ...options, sha]).matchAll(STATUS_AND_PATH)];
  const marked = (status: string) =>
    changes.filter((change) => change[1] === status).map((change) => change[2]);
  return { added: marked("A"), removed: marked("D"), modified: marked("M") };
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.split("\n");
}
