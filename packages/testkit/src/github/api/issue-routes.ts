import { z } from "zod";
import { requireInstallation } from "../http/identify.ts";
import { paged } from "../http/paged.ts";
import { orNotFound, Refusal } from "../http/refusal.ts";
import { type Call, readJson } from "../http/route.ts";
import { issueJson } from "../json/issue.ts";
import { listedPullJson } from "../json/pull.ts";
import { addIssue, nextNumber } from "../state/issues.ts";
import type { IssueRecord, RepositoryRecord } from "../state/records.ts";
import { timestamp } from "../state/world.ts";
import { repositoryRoute } from "./repository-route.ts";

const newIssue = z.object({
  title: z.string().regex(/\S/).max(256),
  body: z.string().max(65_536).optional(),
  labels: z.array(z.string().max(50)).default([]),
});

const issueChange = z.object({
  state: z.enum(["open", "closed"]),
  state_reason: z.enum(["completed", "not_planned", "duplicate", "reopened"]).nullish(),
});

export const issueRoutes = [
  repositoryRoute("GET", "/issues", ["issues", "read"], listIssues),
  repositoryRoute("POST", "/issues", ["issues", "write"], createIssue),
  repositoryRoute("GET", "/issues/:number", ["issues", "read"], (call, repository) =>
    Response.json(issueJson(call.world, repository, namedIssue(call, repository))),
  ),
  repositoryRoute("PATCH", "/issues/:number", ["issues", "write"], updateIssue),
].flat();

function requireIssues({ hasIssues }: RepositoryRecord): void {
  if (!hasIssues) throw new Refusal(410, "Issues are disabled for this repo");
}

function namedIssue({ param }: Call, repository: RepositoryRecord): IssueRecord {
  requireIssues(repository);
  return orNotFound(repository.issues.find(({ number }) => number === Number(param("number"))));
}

/** As on GitHub, it has the pull requests too, even where issues are turned off. */
function listIssues(call: Call, repository: RepositoryRecord): Response {
  const state = call.query.get("state") ?? "open";
  const since = new Date(call.query.get("since") ?? 0);
  const issues = repository.hasIssues ? repository.issues : [];
  const pulls = repository.pulls.map((pull) => {
    const {
      number,
      title,
      state: its,
      user,
      updated_at,
      html_url,
    } = listedPullJson(call.world, pull);
    return {
      number,
      title,
      body: pull.body,
      state: its,
      user,
      updated_at,
      pull_request: { html_url },
    };
  });
  const all = [...issues.map((issue) => issueJson(call.world, repository, issue)), ...pulls]
    .filter((it) => (state === "all" || state === it.state) && new Date(it.updated_at) >= since)
    .sort((a, b) => b.number - a.number);
  return paged(call, all);
}

async function createIssue(call: Call, repository: RepositoryRecord): Promise<Response> {
  const { app } = requireInstallation(call).installation;
  requireIssues(repository);
  const { body = null, ...wanted } = await readJson(call, newIssue);
  const issue = addIssue(call.world, repository, {
    ...wanted,
    body,
    number: nextNumber(repository),
    author: app.bot,
  });
  return Response.json(issueJson(call.world, repository, issue), { status: 201 });
}

async function updateIssue(call: Call, repository: RepositoryRecord): Promise<Response> {
  const issue = namedIssue(call, repository);
  const { state, state_reason: reason } = await readJson(call, issueChange);
  // As documented, the reason is ignored unless the state changes.
  if (state !== issue.state) {
    const stateReason = state === "open" ? "reopened" : (reason ?? "completed");
    Object.assign(issue, { state, stateReason, updatedAt: timestamp() });
  }
  return Response.json(issueJson(call.world, repository, issue));
}
