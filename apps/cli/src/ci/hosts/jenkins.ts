import { threadAt } from "../threads/thread-at.ts";
import type { CiHost } from "./host.ts";

/** A multibranch pipeline sets the variables of a change. */
export const jenkins: CiHost = (env, token) => {
  if (!env.JENKINS_URL && !env.JENKINS_HOME) return undefined;
  return {
    base: env.CHANGE_TARGET ? { branch: env.CHANGE_TARGET } : undefined,
    url: env.BUILD_URL,
    thread: token ? threadAt(env.CHANGE_URL ?? "", token) : undefined,
  };
};
