import { getRepository, getTrends, hasRole } from "@proctor/platform";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { orNotFound } from "../../../access/or-not-found.ts";
import { currentViewer } from "../../../access/require-viewer.ts";
import {
  loadRepository,
  titled,
  type RepositoryRoute,
} from "../../../repositories/load-repository.ts";
import { RemoveRepository } from "../../../repositories/remove-repository.tsx";
import { RepositoryPage } from "../../../repositories/repository-page.tsx";
import { LatestRuns } from "../../../runs/run-list.tsx";
import { isUnderWay } from "../../../runs/run-state.ts";
import { runsView } from "../../../runs/runs-view.ts";
import { TrendsBoard } from "../../../trends/trends-board.tsx";
import { trendsView } from "../../../trends/trends-view.ts";

export const generateMetadata = titled("Trends");

export default async function TrendsPage(route: RepositoryRoute): Promise<ReactNode> {
  const [{ id }, query] = await Promise.all([route.params, route.searchParams]);
  const viewer = await currentViewer();
  // Links to older runs once led here.
  const history = runsView(id, query);
  if (history.before !== undefined) redirect(history.href({}));

  const view = trendsView(id, query);
  const [repository, trends, { runs }] = await orNotFound(
    Promise.all([
      loadRepository(id),
      getTrends(viewer, id, view),
      getRepository(viewer, id, { limit: 5 }),
    ]),
  );
  const isRemovable = !repository.github && hasRole(repository.role, "admin");
  return (
    <RepositoryPage
      repository={repository}
      tab="Trends"
      live={runs.some(isUnderWay)}
      actions={isRemovable && <RemoveRepository id={id} name={repository.name} />}
    >
      <TrendsBoard
        repositoryId={id}
        trends={trends}
        view={view}
        isAdmin={hasRole(repository.role, "admin")}
      />
      <LatestRuns runs={runs} allHref={history.pathname} />
    </RepositoryPage>
  );
}
