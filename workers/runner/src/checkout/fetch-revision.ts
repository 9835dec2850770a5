import { stat } from "node:fs/promises";
import { isAbsolute } from "node:path";
import type { RunFailure } from "@proctor/core";
import { FetchFailure, type Git, checkoutFailure } from "./git.ts";

export interface Revision {
  /** A git URL, an absolute path, or `example:NAME`. */
  source: string;
  /** The source's default branch, if left out. */
  branch?: string;
  /** The branch's newest commit, if left out. */
  commit?: string;
  /** Fetched in place of the branch, which may be in a fork. */
  pullNumber?: number;
}

const HEADS = "refs/heads/";
const FETCHED = "refs/proctor/fetched";
const BASE = "refs/proctor/base";

/** Nothing that git stores may hold the URL, which can carry a token. */
const FETCH = ["fetch", "--no-write-fetch-head", "--no-recurse-submodules", "--update-shallow"];

/**
 * Fetches one branch with its history and tags, from which some projects take their version.
 * A local source is fetched like any other, so it is only read and shares no file with the copy.
 */
export async function fetchRevision(
  git: Git,
  { source, branch: wanted, commit, pullNumber }: Revision,
): Promise<{ branch: string; revision: string }> {
  if (commit !== undefined && !/^[0-9a-f]{7,64}$/i.test(commit)) throw noSuchCommit(commit);
  const listing = await git.remote(["ls-remote", "--symref", "--", source, "HEAD", `${HEADS}*`]);
  if (!listing.ok) throw await unreachable(source, listing.log);
  const { branch, ref, sha } =
    pullNumber === undefined
      ? chooseBranch(listing.stdout, wanted)
      : { branch: "HEAD", ref: `refs/pull/${pullNumber}/head`, sha: commit ?? "" };

  await git.must(["init", "--template=", `--object-format=${sha.length > 40 ? "sha256" : "sha1"}`]);
  const fetched = await git.remote([...FETCH, "--quiet", "--", source, `${ref}:${FETCHED}`]);
  if (!fetched.ok) throw await unreachable(source, fetched.log);
  if (commit === undefined) return { branch, revision: FETCHED };

  const revision = `${commit}^{commit}`;
  const isPresent = async (): Promise<boolean> =>
    (await git.local(["cat-file", "-e", revision])).ok;
  if (!(await isPresent()))
    await git.remote([...FETCH, "--", source, `${commit}:${FETCHED}-commit`]);
  if (!(await isPresent())) throw noSuchCommit(commit);
  return { branch, revision };
}

/** Fetches another branch into a checkout, and returns its commit. */
export async function fetchBase(git: Git, source: string, branch: string): Promise<string> {
  const fetched = await git.remote([
    ...FETCH,
    "--quiet",
    "--",
    source,
    `${HEADS}${branch}:${BASE}`,
  ]);
  if (!fetched.ok) {
    const advice = "If it was deleted, give the pull request another base.";
    const message = `The base branch ${branch} could not be fetched.`;
    throw new FetchFailure(checkoutFailure(message, advice, fetched.log).failure);
  }
  return git.must(["rev-parse", BASE]);
}

/** How many of a checkout's commits are not on the branch that it was fetched with. */
export async function commitsOffBranch(git: Git): Promise<number> {
  const { ok, stdout } = await git.local(["rev-list", "--count", `${FETCHED}..HEAD`, "--"]);
  // An example was not fetched.
  return ok ? Number(stdout) : 0;
}

/** Reads the output of `git ls-remote --symref`. A detached HEAD is the branch "HEAD". */
export function chooseBranch(
  listing: string,
  wanted: string | undefined,
): { branch: string; ref: string; sha: string } {
  const lines = [...listing.matchAll(/^([0-9a-f]+)\t(HEAD|refs\/heads\/.+)$/gm)];
  const shas = new Map(lines.map(([, sha = "", ref = ""]) => [ref, sha]));
  if (shas.size === 0) {
    throw checkoutFailure(
      "The repository has no commits.",
      "Commit your code, then run it again. Proctor scores commits, not uncommitted files.",
    );
  }
  const current = /^ref: (.+)\tHEAD$/m.exec(listing)?.[1];
  // A server's HEAD can name a branch that nobody ever pushed.
  const defaults = [current ?? "HEAD", `${HEADS}main`, `${HEADS}master`, ...shas.keys()];
  const candidates = wanted === undefined || wanted === "HEAD" ? defaults : [HEADS + wanted];
  for (const ref of candidates) {
    const sha = shas.get(ref);
    if (sha) return { branch: ref.replace(HEADS, ""), ref, sha };
  }
  throw checkoutFailure(`The repository has no branch named ${wanted}.`, "Check its spelling.");
}

async function unreachable(source: string, log: string): Promise<RunFailure> {
  if (!isAbsolute(source)) {
    const { failure } = checkoutFailure(
      `The repository at ${source} could not be fetched.`,
      "Check the URL. A private repository needs `git clone` to work on this machine without asking for a password.",
      log,
    );
    return new FetchFailure(failure);
  }
  if (!(await stat(source).catch(() => undefined))) {
    const advice = "Check the path. It has to be on the machine where Proctor runs.";
    return checkoutFailure(`There is nothing at ${source}.`, advice, log);
  }
  return checkoutFailure(
    `${source} is not a git repository that Proctor can read.`,
    "Give the repository's top folder, the one that holds .git, or make it one with `git init` and a commit.",
    log,
  );
}

function noSuchCommit(commit: string): RunFailure {
  const advice = "It may have been rewritten. Start a new run to score the newest commit.";
  return checkoutFailure(`The repository has no commit ${commit}.`, advice);
}
