import type { Endpoints } from "@octokit/types";
import { nullOn } from "../errors.ts";
import { PER_PAGE } from "../octokit.ts";
import type { RepositoryClient } from "./repositories.ts";

export interface RemotePullRequest {
  number: number;
  title: string;
  /** Null for a deleted account. */
  authorId: number | null;
  isOpen: boolean;
  isMerged: boolean;
  isDraft: boolean;
  fromFork: boolean;
  headBranch: string;
  headSha: string;
  baseBranch: string;
  updatedAt: Date;
}

type Listed = Endpoints["GET /repos/{owner}/{repo}/pulls"]["response"]["data"][0];
type Read = Endpoints["GET /repos/{owner}/{repo}/pulls/{pull_number}"]["response"]["data"];

export async function getPullRequest(
  { octokit, at }: RepositoryClient,
  number: number,
): Promise<RemotePullRequest | null> {
  const request = octokit.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
    ...at,
    pull_number: number,
  });
  const response = await nullOn([404], request);
  return response && toRemote(response.data);
}

export async function listOpenPullRequests({
  octokit,
  at,
}: RepositoryClient): Promise<RemotePullRequest[]> {
  const all = await octokit.paginate("GET /repos/{owner}/{repo}/pulls", {
    ...at,
    state: "open",
    per_page: PER_PAGE,
  });
  return all.map(toRemote);
}

function toRemote({
  number,
  title,
  state,
  draft,
  head,
  base,
  user,
  merged_at,
  updated_at,
}: Listed | Read): RemotePullRequest {
  return {
    number,
    title,
    authorId: user ? Number(user.id) : null,
    isOpen: state === "open",
    isMerged: Boolean(merged_at),
    isDraft: draft === true,
    // A deleted fork leaves no repository here.
    fromFork: head.repo?.id !== base.repo.id,
    headBranch: head.ref,
    headSha: head.sha,
    baseBranch: base.ref,
    updatedAt: new Date(updated_at),
  };
}
