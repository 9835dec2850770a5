import { badUsage } from "@proctor/core";
import { git } from "@proctor/score";
import type { CiJob } from "./hosts/host.ts";

/**
 * Gives a ref for the base, with history enough to find where the change left it. A job that kept
 * no credentials cannot fetch, and then what it checked out has to do.
 */
export async function fetchBase(root: string, base: CiJob["base"]): Promise<string> {
  if (!base) {
    throw badUsage(
      "This job is not one of a pull request, so there is no change to check.",
      "Run it for pull_request or merge_group on GitHub, and for merge or pull requests elsewhere. Or give --base.",
    );
  }
  const ref = `refs/remotes/origin/${base.branch}`;
  const isShallow = (await git(root, "rev-parse", "--is-shallow-repository"))?.trim() === "true";
  const head = (await git(root, "rev-parse", "HEAD"))?.trim() ?? "";
  const fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules"];
  const wanted = ["origin", `+refs/heads/${base.branch}:${ref}`];
  await git(root, ...fetch, ...(isShallow ? ["--unshallow", ...wanted, head] : wanted));
  return base.commit ?? ref;
}
