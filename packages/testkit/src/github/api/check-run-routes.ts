import { findCommit } from "../git/read-history.ts";
import { requireInstallation } from "../http/identify.ts";
import { paged } from "../http/paged.ts";
import { orNotFound, Refusal } from "../http/refusal.ts";
import { type Call, readJson } from "../http/route.ts";
import { checkRunJson } from "../json/check-run.ts";
import { suiteFor } from "../state/check-suites.ts";
import type { CheckRunRecord, RepositoryRecord } from "../state/records.ts";
import { timestamp } from "../state/world.ts";
import { checkRunCreation, type CheckRunUpdate, checkRunUpdate } from "./check-run-request.ts";
import { repositoryRoute } from "./repository-route.ts";

export const checkRunRoutes = [
  repositoryRoute("POST", "/check-runs", ["checks", "write"], createCheckRun),
  repositoryRoute("PATCH", "/check-runs/:id", ["checks", "write"], updateCheckRun),
  repositoryRoute("GET", "/check-runs/:id", ["checks", "read"], (call, repository) =>
    Response.json(checkRunJson(call.world, repository, namedRun(call, repository))),
  ),
  repositoryRoute("GET", "/check-runs/:id/annotations", ["checks", "read"], (call, repository) =>
    paged(call, namedRun(call, repository).annotations),
  ),
  repositoryRoute("GET", "/commits/:ref{.+}/check-runs", ["checks", "read"], listCheckRuns),
].flat();

async function createCheckRun(call: Call, repository: RepositoryRecord): Promise<Response> {
  const { world } = call;
  const { app } = requireInstallation(call).installation;
  const body = await readJson(call, checkRunCreation);
  const run: CheckRunRecord = {
    id: world.nextId(),
    suite: suiteFor(world, repository, app, requireCommit(repository, body.head_sha)),
    name: body.name,
    status: "queued",
    conclusion: null,
    externalId: "",
    detailsUrl: null,
    startedAt: timestamp(),
    completedAt: null,
    output: { title: null, summary: null, text: null },
    annotations: [],
    actions: [],
  };
  applyUpdate(run, body);
  repository.checkRuns.push(run);
  return Response.json(checkRunJson(world, repository, run), { status: 201 });
}

async function updateCheckRun(call: Call, repository: RepositoryRecord): Promise<Response> {
  const run = namedRun(call, repository);
  if (run.suite.app !== requireInstallation(call).installation.app) {
    throw new Refusal(403, "A check run can only be modified by the GitHub App that created it.");
  }
  applyUpdate(run, await readJson(call, checkRunUpdate));
  return Response.json(checkRunJson(call.world, repository, run));
}

function applyUpdate(run: CheckRunRecord, update: CheckRunUpdate): void {
  run.name = update.name ?? run.name;
  run.externalId = update.external_id ?? run.externalId;
  run.detailsUrl = update.details_url ?? run.detailsUrl;
  run.startedAt = update.started_at ?? run.startedAt;
  run.actions = update.actions ?? run.actions;
  if (update.output) {
    const { title, summary, text = run.output.text, annotations } = update.output;
    run.output = { title, summary, text };
    run.annotations.push(...annotations);
  }
  if (update.conclusion) {
    run.status = "completed";
    run.conclusion = update.conclusion;
    run.completedAt = update.completed_at ?? timestamp();
  } else if (update.status) {
    run.status = update.status;
    run.conclusion = null;
    run.completedAt = null;
  }
}

function listCheckRuns(call: Call, repository: RepositoryRecord): Response {
  const { query, world } = call;
  const sha = requireCommit(repository, call.param("ref"));
  const runs = repository.checkRuns.filter(({ suite }) => suite.sha === sha);
  const isLatest = (run: CheckRunRecord) =>
    run === runs.findLast(({ name, suite }) => name === run.name && suite === run.suite);
  const allows = (name: string, value: string) => (query.get(name) ?? value) === value;
  const all = runs
    .filter((run) => query.get("filter") === "all" || isLatest(run))
    .filter(({ name, status }) => allows("check_name", name) && allows("status", status))
    .filter(({ suite }) => allows("app_id", String(suite.app.id)))
    .map((run) => checkRunJson(world, repository, run));
  return paged(call, all.toReversed(), "check_runs");
}

function namedRun({ param }: Call, { checkRuns }: RepositoryRecord): CheckRunRecord {
  return orNotFound(checkRuns.find(({ id }) => id === Number(param("id"))));
}

function requireCommit({ gitDir }: RepositoryRecord, ref: string): string {
  const sha = findCommit(gitDir, ref);
  if (sha === undefined) throw new Refusal(422, `No commit found for SHA: ${ref}`);
  return sha;
}
