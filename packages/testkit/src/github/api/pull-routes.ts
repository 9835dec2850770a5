import { z } from "zod";
import { openPullRequest } from "../controls/pull-request.ts";
import { branchesOf } from "../git/read-history.ts";
import { paged } from "../http/paged.ts";
import { orNotFound, Refusal } from "../http/refusal.ts";
import { type Call, readJson } from "../http/route.ts";
import { listedPullJson, pullJson, stateOf } from "../json/pull.ts";
import { reviewJson } from "../json/review.ts";
import type { PullRecord, RepositoryRecord } from "../state/records.ts";
import { repositoryRoute } from "./repository-route.ts";

export const pullRoutes = [
  repositoryRoute("GET", "/pulls", ["pull_requests", "read"], listPulls),
  repositoryRoute("POST", "/pulls", ["pull_requests", "write"], createPull),
  repositoryRoute("GET", "/pulls/:number", ["pull_requests", "read"], (call, repository) =>
    Response.json(pullJson(call.world, namedPull(call, repository))),
  ),
  repositoryRoute("GET", "/pulls/:number/reviews", ["pull_requests", "read"], (call, repository) =>
    paged(
      call,
      namedPull(call, repository).reviews.map((review) => reviewJson(call.world, review)),
    ),
  ),
].flat();

export function namedPull({ param }: Call, { pulls }: RepositoryRecord): PullRecord {
  return orNotFound(pulls.find(({ number }) => number === Number(param("number"))));
}

async function createPull(call: Call, repository: RepositoryRecord): Promise<Response> {
  const wanted = await readJson(
    call,
    z.object({
      title: z.string(),
      body: z.string().optional(),
      head: z.string(),
      base: z.string(),
    }),
  );
  const branches = branchesOf(repository.gitDir);
  const [from, to] = [branches.get(wanted.head), branches.get(wanted.base)];
  const isOpen = repository.pulls.some(
    ({ head, closedAt }) => head.ref === wanted.head && !closedAt,
  );
  if (!from || !to || from === to || isOpen) throw new Refusal(422, "Validation Failed");
  const { number } = await openPullRequest(call, repository, wanted);
  const pull = orNotFound(repository.pulls.find((each) => each.number === number));
  return Response.json(pullJson(call.world, pull), { status: 201 });
}

function listPulls(call: Call, { pulls }: RepositoryRecord): Response {
  const { query } = call;
  const state = query.get("state") ?? "open";
  const sort = query.get("sort") ?? "created";
  // As documented: newest first by default only when sorting by creation.
  const direction = query.get("direction") ?? (sort === "created" ? "desc" : "asc");
  const key = sort === "updated" ? "revision" : "number";
  const allows = (name: string, value: string) => (query.get(name) ?? value) === value;
  const ascending = pulls
    .filter((pull) => state === "all" || state === stateOf(pull))
    .toSorted((one, other) => one[key] - other[key])
    .map((pull) => listedPullJson(call.world, pull))
    .filter(({ head, base }) => allows("head", head.label) && allows("base", base.ref));
  return paged(call, direction === "asc" ? ascending : ascending.toReversed());
}
