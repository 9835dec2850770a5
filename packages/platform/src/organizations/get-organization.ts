import type { Role, Viewer } from "../access/viewer.ts";
import { withMembership } from "../access/with-access.ts";
import { literally } from "../history/like-pattern.ts";
import { pageWithin, type Paged } from "../history/paging.ts";
import type { RepositorySummary } from "../repositories/repository.ts";
import { summarizeRepositories } from "../repositories/summarize-repositories.ts";
import { readAlerts, type UsageAlert } from "../usage/alerts.ts";
import { readOrganization, type Organization } from "./organization.ts";

const REPOSITORIES_A_PAGE = 30;

/** With one page of the repositories that the viewer may read, by name. */
export function getOrganization(
  viewer: Viewer,
  id: string,
  view: { search?: string; page?: number } = {},
): Promise<
  Organization & { role: Role; alerts: UsageAlert[]; repositories: Paged<RepositorySummary> }
> {
  return withMembership(viewer, "reader", id, async (tx, { readable, role }) => {
    const name = { contains: literally(view.search ?? ""), mode: "insensitive" } as const;
    const where = { ...readable, name };
    const paging = pageWithin(await tx.repository.count({ where }), view.page, REPOSITORIES_A_PAGE);
    const rows = await tx.repository.findMany({
      where,
      orderBy: [{ name: "asc" }, { id: "asc" }],
      skip: (paging.page - 1) * REPOSITORIES_A_PAGE,
      take: REPOSITORIES_A_PAGE,
    });
    const items = await summarizeRepositories(tx, id, rows);
    const alerts = await readAlerts(tx, id);
    return {
      ...(await readOrganization(tx, id)),
      role,
      alerts,
      repositories: { ...paging, items },
    };
  });
}
