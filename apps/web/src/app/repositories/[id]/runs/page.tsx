import { getRepository } from "@proctor/platform";
import type { ReactNode } from "react";
import { orNotFound } from "../../../../access/or-not-found.ts";
import { currentViewer } from "../../../../access/require-viewer.ts";
import {
  loadRepository,
  titled,
  type RepositoryRoute,
} from "../../../../repositories/load-repository.ts";
import { RepositoryPage } from "../../../../repositories/repository-page.tsx";
import { RunHistory } from "../../../../runs/run-history.tsx";
import { isUnderWay } from "../../../../runs/run-state.ts";
import { runsView } from "../../../../runs/runs-view.ts";

export const generateMetadata = titled("Runs");

export default async function RunsPage(route: RepositoryRoute): Promise<ReactNode> {
  const { id } = await route.params;
  const view = runsView(id, await route.searchParams);
  const viewer = await currentViewer();
  const [repository, history] = await Promise.all([
    loadRepository(id),
    orNotFound(getRepository(viewer, id, view)),
  ]);
  return (
    <RepositoryPage repository={repository} tab="Runs" live={history.runs.some(isUnderWay)}>
      <RunHistory history={history} view={view} />
    </RepositoryPage>
  );
}
