import { basename } from "node:path";
import { git } from "@proctor/score";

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

export async function readCheckout(root: string): Promise<Checkout> {
  const ask = async (...words: string[]): Promise<string> =>
    (await git(root, ...words))?.trim() ?? "";
  const [origin, head, changes, top, branch, prefix] = await Promise.all([
    ask("remote", "get-url", "origin"),
    ask("log", "-1", "--no-show-signature", "--format=%H%n%cI%n%s"),
    ask("status", "--porcelain", "--untracked-files=no"),
    ask("rev-parse", "--show-toplevel"),
    ask("branch", "--show-current"),
    ask("rev-parse", "--show-prefix"),
  ]);
  const remote = /([^/:]+\/[^/:]+?)(?:\.git)?\/?$/.exec(origin)?.[1];
  const ofCi = BRANCH_SETTINGS.map((name) => process.env[name]).find(Boolean);
  const [sha, committedAt = "", subject = ""] = head.split("\n");
  const edited = changes ? " (with local changes)" : "";
  return {
    names: [...(remote ? [remote] : []), basename(top || root)],
    branch: branch || ofCi?.replace(/^refs\/heads\//, ""),
    folder: prefix.replace(/\/$/, ""),
    commit: sha ? { sha, committedAt, subject: subject.slice(0, 400) + edited } : undefined,
  };
}
