import { nullOn } from "../errors.ts";
import { PER_PAGE } from "../octokit.ts";
import type { RepositoryClient } from "./repositories.ts";

const EMPTY_REPOSITORY = 409;

export interface QueueEntry {
  /** The branch that it is bound for. */
  baseBranch: string;
  pullNumber: number;
  /** The commit that it is built on: that branch's, or that of the group ahead of it. */
  parent: string;
}

/** What the name of a merge queue's temporary branch says. Null for any other branch. */
export function queueEntryOf(name: string): QueueEntry | null {
  const [, baseBranch, number, parent] =
    /^gh-readonly-queue\/(.+)\/pr-(\d{1,9})-(\w+)$/.exec(name) ?? [];
  return baseBranch && parent ? { baseBranch, pullNumber: Number(number), parent } : null;
}

/** The commit that a branch points at. Null when there is no such branch. */
export async function getBranchHead(
  { octokit, at }: RepositoryClient,
  name: string,
): Promise<string | null> {
  const request = octokit.request("GET /repos/{owner}/{repo}/git/ref/{ref}", {
    ...at,
    ref: `heads/${name}`,
  });
  return (await nullOn([404, EMPTY_REPOSITORY], request))?.data.object.sha ?? null;
}

/** Each branch's commit, by name. */
export async function listBranchHeads({
  octokit,
  at,
}: RepositoryClient): Promise<Map<string, string>> {
  const all = await octokit.paginate("GET /repos/{owner}/{repo}/branches", {
    ...at,
    per_page: PER_PAGE,
  });
  return new Map(all.map(({ name, commit }) => [name, commit.sha]));
}
