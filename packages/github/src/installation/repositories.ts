import type { Endpoints } from "@octokit/types";
import type { InstallationClient } from "../app/app-client.ts";
import { nullOn } from "../errors.ts";
import { PER_PAGE } from "../octokit.ts";
import { servesAnonymousReaders } from "../urls.ts";

/** Acts as the App in one repository. */
export interface RepositoryClient extends InstallationClient {
  at: { owner: string; repo: string };
}

export interface RemoteRepository {
  id: number;
  ownerId: number;
  /** `owner/name`. */
  fullName: string;
  url: string;
  cloneUrl: string;
  defaultBranch: string;
  /** Anyone at all may read it. */
  isPublic: boolean;
  archived: boolean;
}

type Listed = Endpoints["GET /installation/repositories"]["response"]["data"]["repositories"][0];
type Read = Endpoints["GET /repos/{owner}/{repo}"]["response"]["data"];

export function inRepository(client: InstallationClient, fullName: string): RepositoryClient {
  const [owner = "", repo = ""] = fullName.split("/");
  return { ...client, at: { owner, repo } };
}

export async function listRepositories({
  octokit,
}: InstallationClient): Promise<RemoteRepository[]> {
  const all = await octokit.paginate("GET /installation/repositories", { per_page: PER_PAGE });
  return all.map(toRemote);
}

/** An old name leads to the new one, until another repository takes it: compare the id. */
export async function getRepository({
  octokit,
  at,
}: RepositoryClient): Promise<RemoteRepository | null> {
  const response = await nullOn([403, 404, 451], octokit.request("GET /repos/{owner}/{repo}", at));
  return response && toRemote(response.data);
}

export async function mayWrite(
  { octokit, at }: RepositoryClient,
  username: string,
): Promise<boolean> {
  const request = octokit.request("GET /repos/{owner}/{repo}/collaborators/{username}/permission", {
    ...at,
    username,
  });
  // GitHub gives a maintainer as "write", and a triager as "read".
  const permission = (await nullOn([404], request))?.data.permission;
  return permission === "admin" || permission === "write";
}

function toRemote(data: Listed | Read): RemoteRepository {
  return {
    id: Number(data.id),
    ownerId: Number(data.owner.id),
    fullName: data.full_name,
    url: data.html_url,
    cloneUrl: data.clone_url,
    defaultBranch: data.default_branch,
    isPublic: !data.private && servesAnonymousReaders(),
    archived: data.archived,
  };
}
