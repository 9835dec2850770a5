import { findCommit } from "../git/read-history.ts";
import { orNotFound, Refusal } from "../http/refusal.ts";
import { repositoryRoute } from "./repository-route.ts";

export const releaseRoutes = [
  repositoryRoute("GET", "/releases/:id", ["contents", "read"], ({ param }, { releases }) =>
    Response.json(orNotFound(releases.find(({ id }) => id === Number(param("id"))))),
  ),
  repositoryRoute("GET", "/commits/:ref{tags.+}", ["contents", "read"], ({ param }, { gitDir }) => {
    const sha = findCommit(gitDir, param("ref"));
    if (!sha) throw new Refusal(422, `No commit found for SHA: ${param("ref")}`);
    return Response.json({ sha });
  }),
].flat();
