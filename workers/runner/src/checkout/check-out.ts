import type { Change, Churn } from "@proctor/core";
import type { Limits } from "@proctor/sandbox";
import { commitExample } from "./commit-example.ts";
import { type Revision, fetchBase, fetchRevision } from "./fetch-revision.ts";
import { tokenEnvironment } from "./git-environment.ts";
import { type Git, openGit } from "./git.ts";
import { readChurn } from "./read-churn.ts";
import { setAgainstBase } from "./set-against-base.ts";

export interface Wanted extends Revision {
  /** Only what changed since this branch is scored, and by this branch's config. */
  baseBranch?: string;
  /** A commit of that branch to take in place of its newest. */
  baseCommit?: string;
}

export interface CheckedOutCommit {
  sha: string;
  branch: string;
  subject: string;
  committedAt: Date;
  /** How many commits its history holds. A commit's is always greater than its ancestors'. */
  depth: number;
  change?: Change;
  /** With a change: every path that it adds, edits or deletes. */
  changedPaths?: string[];
  /** Without one. */
  churn?: Churn;
}

const EXAMPLE = "example:";
const MAX_SUBJECT = 500;
const LAST_DATE = Date.UTC(9999, 0);

/** Fills an empty folder with a commit and its history. Nothing from the repository is run. */
export async function checkOut(
  wanted: Wanted & { token?: string | undefined },
  folder: string,
  options: { limits: Limits; signal: AbortSignal },
): Promise<CheckedOutCommit> {
  const { source, token, baseBranch } = wanted;
  await using git = openGit(folder, options, token ? tokenEnvironment(source, token) : {});
  const { branch, revision } = wanted.source.startsWith(EXAMPLE)
    ? await commitExample(git, wanted.source.slice(EXAMPLE.length))
    : await fetchRevision(git, wanted);

  if (branch === "HEAD") {
    await git.must(["checkout", "--quiet", "--force", "--detach", revision]);
  } else {
    await git.must(["symbolic-ref", "HEAD", `refs/heads/${branch}`]);
    await git.must(["reset", "--quiet", "--hard", revision]);
  }

  const description = await git.must(["log", "-1", "--format=%H%n%ct%n%s", "HEAD", "--"]);
  const [sha = "", seconds = "", subject = ""] = description.split("\n");
  const base = baseBranch === undefined ? undefined : await fetchBase(git, source, baseBranch);
  const committedAt = new Date(Math.min(Number(seconds) * 1000, LAST_DATE));
  const change = base && (await setAgainstBase(git, folder, wanted.baseCommit ?? base));
  const depth = Number(await git.must(["rev-list", "--count", "HEAD", "--"]));
  return {
    ...(change
      ? { change, changedPaths: await changedPaths(git, change) }
      : { churn: await readChurn(git, committedAt) }),
    sha,
    branch: wanted.pullNumber === undefined ? branch : (wanted.branch ?? branch),
    subject: subject.slice(0, MAX_SUBJECT).toWellFormed(),
    committedAt,
    depth,
  };
}

async function changedPaths(git: Git, { ancestors: [from = ""] }: Change): Promise<string[]> {
  const listing = await git.must(["diff", "--name-only", "-z", "--no-renames", from, "HEAD", "--"]);
  return listing.split("\0").filter(Boolean);
}
