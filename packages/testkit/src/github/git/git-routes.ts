import { requirePermission, requireVisible } from "../http/authorize.ts";
import { identify } from "../http/identify.ts";
import { Refusal } from "../http/refusal.ts";
import { type Call, route } from "../http/route.ts";
import { findRepository } from "../state/repositories.ts";
import { serveGit } from "./serve-git.ts";

export const gitRoutes = [
  route("GET", "/:owner/:repo/info/refs", (call) => serveFetch(call, "info/refs")),
  route("POST", "/:owner/:repo/git-upload-pack", (call) => serveFetch(call, "git-upload-pack")),
];

async function serveFetch(call: Call, path: string): Promise<Response> {
  const name = `${call.param("owner")}/${call.param("repo").replace(/\.git$/, "")}`;
  const found = findRepository(call.world, name);
  const caller = identify(call);
  if (caller.kind === "anonymous" && (!found || found.private)) {
    throw new Refusal(401, "Requires authentication");
  }
  const repository = requireVisible(call.world, caller, found);
  requirePermission(call.world, caller, repository, ["contents", "read"]);
  if (call.query.get("service") === "git-receive-pack") {
    throw new Refusal(403, "The stand-in takes no pushes. Use repository.commit().");
  }
  return serveGit(repository.gitDir, path, call.request);
}
