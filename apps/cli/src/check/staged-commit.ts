import { badUsage } from "@proctor/core";
import { git } from "@proctor/score";

const NOBODY = ["-c", "user.name=Proctor", "-c", "user.email=proctor@localhost"];

/** What is staged, as a commit that no branch names. Git removes it in time. */
export async function stagedCommit(root: string): Promise<string> {
  const tree = (await git(root, "write-tree"))?.trim();
  const commit =
    tree &&
    (await git(
      root,
      ...NOBODY,
      "commit-tree",
      "--no-gpg-sign",
      "-p",
      "HEAD",
      "-m",
      "Staged",
      tree,
    ));
  if (commit) return commit.trim();
  throw badUsage(
    "What is staged cannot be read.",
    "This needs a git repository that has a commit, and no unresolved conflict.",
  );
}
