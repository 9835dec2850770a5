import { parseAnalysis, readZip } from "@proctor/check";
import type { Analysis } from "@proctor/core";
import { z } from "zod";
import { callApi } from "../call-api.ts";
import { githubHeaders } from "../threads/github-thread.ts";

/** As action.yml and `proctor ci analyze` name them. */
const ARTIFACT = "proctor-analyze";
const FILE = "analyze.json";
const MOST_BYTES = 100 << 20;

const runsSchema = z.object({ workflow_runs: z.array(z.object({ id: z.number() })) });
const artifactsSchema = z.object({
  artifacts: z.array(z.object({ id: z.number(), expired: z.boolean(), size_in_bytes: z.number() })),
});

/** Only a push to the default branch counts, since any other run may have had a change's code in it. */
export async function analysisArtifact(
  { api, repository, branch, commit }: Record<"api" | "repository" | "branch" | "commit", string>,
  token: string,
): Promise<Analysis | undefined> {
  const get = (path: string): Promise<Response> =>
    callApi(
      { method: "GET", url: `${api}/repos/${repository}/actions/${path}` },
      githubHeaders(token),
    );
  const query = new URLSearchParams({ event: "push", branch, head_sha: commit });
  const runs = runsSchema.parse(await (await get(`runs?${query.toString()}`)).json());
  for (const { id } of runs.workflow_runs) {
    const listed = await (await get(`runs/${id}/artifacts?name=${ARTIFACT}`)).json();
    const artifact = artifactsSchema
      .parse(listed)
      .artifacts.find(({ expired, size_in_bytes: size }) => !expired && size <= MOST_BYTES);
    if (!artifact) continue;
    const zip = Buffer.from(await (await get(`artifacts/${artifact.id}/zip`)).arrayBuffer());
    const file = readZip(zip, (name) => name === FILE, MOST_BYTES).get(FILE);
    if (file) return parseAnalysis(file.toString(), `The artifact ${ARTIFACT}`);
  }
  return undefined;
}
