import { azureThread } from "../threads/azure-thread.ts";
import { threadAt } from "../threads/thread-at.ts";
import type { Thread } from "../threads/thread.ts";
import type { CiHost, Variables } from "./host.ts";

export const azurePipelines: CiHost = (env, token) => {
  if (!env.TF_BUILD) return undefined;
  // Only Azure Repos gives the whole ref.
  const branch = env.SYSTEM_PULLREQUEST_TARGETBRANCH?.replace(/^refs\/heads\//, "");
  const project = `${env.SYSTEM_COLLECTIONURI}${env.SYSTEM_TEAMPROJECTID}`;
  return {
    base: branch ? { branch } : undefined,
    url: `${project}/_build/results?buildId=${env.BUILD_BUILDID}`,
    thread: branch && token ? threadOf(env, token) : undefined,
    showSummary: (path) => console.log(`##vso[task.uploadsummary]${path}`),
  };
};

/** The code may be on GitHub, where a pull request's id is not its number. */
function threadOf(env: Variables, token: string): Thread | undefined {
  const onGitHub = `${env.BUILD_REPOSITORY_URI}/pull/${env.SYSTEM_PULLREQUEST_PULLREQUESTNUMBER}`;
  if (env.BUILD_REPOSITORY_PROVIDER !== "TfsGit") return threadAt(onGitHub, token);
  const { SYSTEM_COLLECTIONURI: collection = "", SYSTEM_TEAMPROJECTID: project = "" } = env;
  const { BUILD_REPOSITORY_ID: repository = "", SYSTEM_PULLREQUEST_PULLREQUESTID: number = "" } =
    env;
  return azureThread({ collection, project, repository, number }, token);
}
