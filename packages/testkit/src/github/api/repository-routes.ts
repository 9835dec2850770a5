import { branchesOf } from "../git/read-history.ts";
import { permissionsOn } from "../http/authorize.ts";
import { identify, wrongCaller } from "../http/identify.ts";
import { paged } from "../http/paged.ts";
import { orNotFound, Refusal } from "../http/refusal.ts";
import type { Call } from "../http/route.ts";
import { accountJson } from "../json/account.ts";
import { repositoryJson, roleJson } from "../json/repository.ts";
import { findAccount } from "../state/accounts.ts";
import type { RepositoryRecord } from "../state/records.ts";
import { roleOf } from "../state/repositories.ts";
import { repositoryRoute } from "./repository-route.ts";

export const repositoryRoutes = [
  repositoryRoute("GET", "", ["metadata", "read"], getRepository),
  repositoryRoute("GET", "/branches", ["contents", "read"], listBranches),
  repositoryRoute("GET", "/git/ref/:ref{.+}", ["contents", "read"], getRef),
  repositoryRoute("GET", "/collaborators/:login/permission", ["metadata", "read"], getPermission),
].flat();

function getRepository({ world }: Call, repository: RepositoryRecord): Response {
  return Response.json(repositoryJson(world, repository));
}

function listBranches(call: Call, { gitDir }: RepositoryRecord): Response {
  const all = [...branchesOf(gitDir)].map(([name, sha]) => ({
    name,
    commit: { sha },
    protected: false,
  }));
  return paged(call, all);
}

function getRef({ param }: Call, { gitDir }: RepositoryRecord): Response {
  const branches = branchesOf(gitDir);
  if (branches.size === 0) throw new Refusal(409, "Git Repository is empty.");
  const branch = orNotFound(/^heads\/(.+)$/.exec(param("ref"))?.[1]);
  const sha = orNotFound(branches.get(branch));
  return Response.json({ ref: `refs/heads/${branch}`, object: { type: "commit", sha } });
}

function getPermission(call: Call, repository: RepositoryRecord): Response {
  const { world } = call;
  const caller = identify(call);
  // Who collaborates is not public, even when the repository is.
  if (!permissionsOn(world, caller, repository)) throw wrongCaller(caller);
  const user = orNotFound(findAccount(world, call.param("login")));
  const role = roleOf(world, repository, user) ?? (repository.private ? undefined : "read");
  return Response.json({
    permission: role ?? "none",
    role_name: role ?? "",
    user: { ...accountJson(world, user), permissions: roleJson(role) },
  });
}
