import { appendFileSync, readFileSync } from "node:fs";
import type { CheckFinding } from "@proctor/core";
import { z } from "zod";
import { githubThread } from "../threads/github-thread.ts";
import { analysisArtifact } from "./github-artifact.ts";
import type { CiHost, CiJob } from "./host.ts";

const eventSchema = z.object({
  repository: z.object({ default_branch: z.string() }).optional(),
  pull_request: z.object({ number: z.int(), base: z.object({ ref: z.string() }) }).optional(),
  merge_group: z.object({ base_ref: z.string(), base_sha: z.string() }).optional(),
});

export const githubActions: CiHost = (env, token) => {
  const { GITHUB_API_URL: api, GITHUB_REPOSITORY: repository, GITHUB_EVENT_PATH: path } = env;
  if (!env.GITHUB_ACTIONS || !api || !repository || !path) return undefined;
  const event = eventSchema.parse(JSON.parse(readFileSync(path, "utf8")));
  const number = event.pull_request?.number.toString();
  const branch = event.repository?.default_branch;
  return {
    base: baseOf(event, env.GITHUB_EVENT_NAME),
    url: `${env.GITHUB_SERVER_URL}/${repository}/actions/runs/${env.GITHUB_RUN_ID}`,
    thread: number && token ? githubThread({ api, repository, number }, token) : undefined,
    showSummary(file) {
      if (env.GITHUB_STEP_SUMMARY) appendFileSync(env.GITHUB_STEP_SUMMARY, readFileSync(file));
    },
    annotation,
    storedAnalysis: async (commit) =>
      branch && token ? analysisArtifact({ api, repository, branch, commit }, token) : undefined,
  };
};

/** Other events of a pull request check out its base, which would pass with nothing to judge. */
function baseOf(
  { pull_request: pull, merge_group: group }: z.infer<typeof eventSchema>,
  name: string | undefined,
): CiJob["base"] {
  if (group)
    return { branch: group.base_ref.replace(/^refs\/heads\//, ""), commit: group.base_sha };
  return pull && name === "pull_request" ? { branch: pull.base.ref } : undefined;
}

function annotation({ file, line, rule, message, advice, blocking }: CheckFinding): string {
  const escaped = (text: string, special: RegExp): string =>
    text.replace(special, (letter) => encodeURIComponent(letter));
  const place = `file=${escaped(file, /[%\r\n:,]/g)},line=${line},title=${rule}`;
  return `::${blocking ? "error" : "notice"} ${place}::${escaped(`${message}\n${advice}`, /[%\r\n]/g)}`;
}
