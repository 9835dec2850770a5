import { paged } from "../http/paged.ts";
import { orNotFound } from "../http/refusal.ts";
import type { Call } from "../http/route.ts";
import type { RepositoryRecord, WorkflowRunRecord } from "../state/records.ts";
import { repositoryRoute } from "./repository-route.ts";

/** A workflow run here has one artifact, with the run's own id. */
export const actionsRoutes = [
  repositoryRoute("GET", "/actions/runs", ["actions", "read"], listRuns),
  repositoryRoute("GET", "/actions/runs/:id/artifacts", ["actions", "read"], listArtifacts),
  repositoryRoute(
    "GET",
    "/actions/artifacts/:id/zip",
    ["actions", "read"],
    (call, repository) => new Response(new Uint8Array(namedRun(call, repository).artifact.zip)),
  ),
].flat();

function listRuns(call: Call, { workflowRuns }: RepositoryRecord): Response {
  const fits = (name: string, value: string): boolean => (call.query.get(name) ?? value) === value;
  const runs = workflowRuns
    .filter((run) => fits("event", run.event) && fits("branch", run.branch))
    .filter((run) => fits("head_sha", run.sha))
    .map(({ id, event, branch, sha }) => ({ id, event, head_branch: branch, head_sha: sha }));
  return paged(call, runs.toReversed(), "workflow_runs");
}

function listArtifacts(call: Call, repository: RepositoryRecord): Response {
  const { id, artifact } = namedRun(call, repository);
  const json = { id, name: artifact.name, size_in_bytes: artifact.zip.length, expired: false };
  const isWanted = (call.query.get("name") ?? artifact.name) === artifact.name;
  return paged(call, isWanted ? [json] : [], "artifacts");
}

function namedRun({ param }: Call, { workflowRuns }: RepositoryRecord): WorkflowRunRecord {
  return orNotFound(workflowRuns.find(({ id }) => id === Number(param("id"))));
}
