import { type Need, requirePermission, requireVisible } from "../http/authorize.ts";
import { identify } from "../http/identify.ts";
import { Refusal } from "../http/refusal.ts";
import { type Call, route, type Route } from "../http/route.ts";
import type { RepositoryRecord } from "../state/records.ts";
import { findRepository, hasName } from "../state/repositories.ts";

type Answer = (call: Call, repository: RepositoryRecord) => Response | Promise<Response>;

/** The same route by name and by id, which is where GitHub sends a request for an old name. */
export function repositoryRoute(method: string, path: string, need: Need, answer: Answer): Route[] {
  function guarded(call: Call, found: RepositoryRecord | undefined, name?: string) {
    const caller = identify(call);
    const repository = requireVisible(call.world, caller, found);
    if (name !== undefined && !hasName(repository, name)) throw moved(call, repository);
    requirePermission(call.world, caller, repository, need);
    return answer(call, repository);
  }

  return [
    route(method, `/repos/:owner/:repo${path}`, (call) => {
      const name = `${call.param("owner")}/${call.param("repo")}`;
      return guarded(call, findRepository(call.world, name), name);
    }),
    route(method, `/repositories/:repositoryId${path}`, (call) => {
      const wanted = Number(call.param("repositoryId"));
      const found = [...call.world.repositories].find(({ id }) => id === wanted);
      return guarded(call, found);
    }),
  ];
}

function moved({ request }: Call, { id }: RepositoryRecord): Refusal {
  const Location = request.url.replace(/\/repos\/[^/]+\/[^/?]+/, `/repositories/${id}`);
  return request.method === "GET"
    ? new Refusal(301, "Moved Permanently", { Location })
    : new Refusal(307, "Moved Temporarily", { Location });
}
