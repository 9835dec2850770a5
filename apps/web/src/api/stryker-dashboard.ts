import { findRepositories, uploadReport, type Bearer, type Repository } from "@proctor/platform";
import { MAX_UPLOAD_BYTES } from "../limits/body-limit.ts";
import { admit } from "./admit.ts";
import { ApiError, answering } from "./errors.ts";
import { pageUrl } from "./page-url.ts";
import { pathParts, readJson } from "./read-input.ts";

/** The Stryker Dashboard's call: `PUT /api/reports/HOST/OWNER/NAME/VERSION?module=MODULE`. */
export function receiveDashboardReport(request: Request): Promise<Response> {
  return answering(async () => {
    const bearer = await admit(request, request.headers.get("x-api-key"), "upload");
    const [, owner, name, ...version] = pathParts(request, 2);
    if (!owner || !name || version.length === 0)
      throw new ApiError(
        "invalid_request",
        "dashboard.project must be like github.com/OWNER/NAME.",
      );
    const repository = await findProject(bearer, owner, name);
    const { run } = await uploadReport(bearer.viewer, repository.id, {
      branch: version.join("/"),
      module: new URL(request.url).searchParams.get("module") || undefined,
      report: await readJson(request, MAX_UPLOAD_BYTES),
    });
    return Response.json({ href: pageUrl(`/runs/${run.id}`) });
  });
}

/** A repository that was added by its folder has no owner in its name. */
async function findProject(bearer: Bearer, owner: string, name: string): Promise<Repository> {
  for (const wanted of [`${owner}/${name}`, name]) {
    const filter = { name: wanted, limit: 2 };
    const [one, other] = await findRepositories(bearer.viewer, bearer.organization.id, filter);
    if (other)
      throw new ApiError(
        "invalid_request",
        "Several repositories have that name. Use a token that is for one.",
      );
    if (one) return one;
  }
  throw new ApiError(
    "not_found",
    "This token reaches no repository named as dashboard.project is.",
  );
}
