import { spawnSync } from "node:child_process";
import { basename } from "node:path";

export interface Checkout {
  /** What Proctor may call it: `owner/name` from its remote, then its folder's name. */
  names: string[];
  branch: string | undefined;
  /** From the repository's root, and empty there. */
  folder: string;
  commit: { sha: string; subject: string; committedAt: string } | undefined;
}

/** CI services check out a commit and not a branch, and name the branch in one of these. */
const BRANCH_SETTINGS = [
  "GITHUB_HEAD_REF",
  "GITHUB_REF_NAME",
  "CI_COMMIT_REF_NAME",
  "SYSTEM_PULLREQUEST_SOURCEBRANCH",
  "BUILD_SOURCEBRANCH",
  "BRANCH_NAME",
];

export function readCheckout(root: string): Checkout {
  const git = (...words: string[]): string => {
    const { status, stdout } = spawnSync("git", words, { cwd: root, encoding: "utf8" });
    return status === 0 ? stdout.trim() : "";
  };
  const remote = /([^/:]+\/[^/:]+?)(?:\.git)?\/?$/.exec(git("remote", "get-url", "origin"))?.[1];
  const ofCi = BRANCH_SETTINGS.map((name) => process.env[name]).find(Boolean);
  const head = git("log", "-1", "--no-show-signature", "--format=%H%n%cI%n%s");
  const [sha, committedAt = "", subject = ""] = head.split("\n");
  const edited = git("status", "--porcelain", "--untracked-files=no")
    ? " (with local changes)"
    : "";
  return {
    names: [...(remote ? [remote] : []), basename(git("rev-parse", "--show-toplevel") || root)],
    branch: git("branch", "--show-current") || ofCi?.replace(/^refs\/heads\//, ""),
    folder: git("rev-parse", "--show-prefix").replace(/\/$/, ""),
    commit: sha ? { sha, committedAt, subject: subject.slice(0, 400) + edited } : undefined,
  };
}
