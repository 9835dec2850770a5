import { azureThread } from "./azure-thread.ts";
import { githubThread } from "./github-thread.ts";
import { gitlabThread } from "./gitlab-thread.ts";
import type { Thread } from "./thread.ts";

const ON_GITLAB = /^\/(.+?)(?:\/-)?\/merge_requests\/(\d+)$/;
const ON_AZURE = /^(.*)\/([^/]+)\/_git\/([^/]+)\/pullrequest\/(\d+)$/i;
const ON_GITHUB = /^\/([^/]+\/[^/]+?)(?:\.git)?\/pull\/(\d+)$/;

/** By the address of a pull request's page. Undefined for one of another service, such as Bitbucket. */
export function threadAt(page: string, token: string): Thread | undefined {
  if (!URL.canParse(page)) return undefined;
  const { origin, host, pathname } = new URL(page);
  const [, group, request] = ON_GITLAB.exec(pathname) ?? [];
  if (group && request)
    return gitlabThread({ api: `${origin}/api/v4`, project: group, number: request }, token);

  const [, organization = "", project, name, id] = ON_AZURE.exec(pathname) ?? [];
  if (project && name && id) {
    const place = { collection: origin + organization, project, repository: name, number: id };
    return azureThread(place, token);
  }

  const [, repository, number] = ON_GITHUB.exec(pathname) ?? [];
  if (!repository || !number) return undefined;
  const isCloud = host === "github.com" || host.endsWith(".ghe.com");
  const api = isCloud ? `https://api.${host}` : `${origin}/api/v3`;
  return githubThread({ api, repository, number }, token);
}
