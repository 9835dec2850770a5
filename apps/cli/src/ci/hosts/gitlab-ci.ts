import { gitlabThread } from "../threads/gitlab-thread.ts";
import type { CiHost } from "./host.ts";

export const gitlabCi: CiHost = (env, token) => {
  if (!env.GITLAB_CI) return undefined;
  const { CI_API_V4_URL: api, CI_MERGE_REQUEST_PROJECT_ID: project } = env;
  const { CI_MERGE_REQUEST_IID: number, CI_MERGE_REQUEST_TARGET_BRANCH_NAME: branch } = env;
  return {
    base: branch ? { branch } : undefined,
    url: env.CI_JOB_URL,
    thread:
      api && project && number && token ? gitlabThread({ api, project, number }, token) : undefined,
  };
};
