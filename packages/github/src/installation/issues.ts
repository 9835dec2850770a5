import type { Endpoints } from "@octokit/types";
import { nullOn } from "../errors.ts";
import type { RepositoryClient } from "./repositories.ts";

type Issue = Endpoints["GET /repos/{owner}/{repo}/issues/{issue_number}"]["response"]["data"];

/**
 * Null where there is no such issue here. One that was moved redirects to another repository, which
 * the App may read and its caller may not.
 */
export async function getIssue(
  { octokit, at }: RepositoryClient,
  number: number,
): Promise<Issue | null> {
  const request = octokit.request("GET /repos/{owner}/{repo}/issues/{issue_number}", {
    ...at,
    issue_number: number,
  });
  const issue = (await nullOn([404, 410], request))?.data;
  const home = `/repos/${at.owner}/${at.repo}`.toLowerCase();
  return issue?.repository_url.toLowerCase().endsWith(home) ? issue : null;
}

export async function getIssueBody(
  client: RepositoryClient,
  number: number,
): Promise<string | null> {
  const issue = await getIssue(client, number);
  return issue && (issue.body ?? "");
}
