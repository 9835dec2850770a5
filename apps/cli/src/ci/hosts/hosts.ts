import { azurePipelines } from "./azure-pipelines.ts";
import { githubActions } from "./github-actions.ts";
import { gitlabCi } from "./gitlab-ci.ts";
import type { CiHost, CiJob, Variables } from "./host.ts";
import { jenkins } from "./jenkins.ts";

const HOSTS: readonly CiHost[] = [githubActions, gitlabCi, azurePipelines, jenkins];

/** Empty under a service that is not known. */
export function findJob(env: Variables, token: string | undefined): CiJob {
  for (const host of HOSTS) {
    const job = host(env, token);
    if (job) return job;
  }
  return {};
}
