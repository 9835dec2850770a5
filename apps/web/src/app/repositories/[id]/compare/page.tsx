import { compareRuns, getRepository } from "@proctor/platform";
import type { ReactNode } from "react";
import { orNotFound } from "../../../../access/or-not-found.ts";
import { currentViewer } from "../../../../access/require-viewer.ts";
import { compareView } from "../../../../compare/compare-view.ts";
import { Differences } from "../../../../compare/differences.tsx";
import { RunChooser } from "../../../../compare/run-chooser.tsx";
import {
  loadRepository,
  titled,
  type RepositoryRoute,
} from "../../../../repositories/load-repository.ts";
import { RepositoryPage } from "../../../../repositories/repository-page.tsx";

export const generateMetadata = titled("Compare");

export default async function ComparePage(route: RepositoryRoute): Promise<ReactNode> {
  const { id } = await route.params;
  const view = compareView(id, await route.searchParams);
  const viewer = await currentViewer();
  const [repository, comparison, scored] = await Promise.all([
    loadRepository(id),
    orNotFound(compareRuns(viewer, id, view)),
    orNotFound(getRepository(viewer, id, { statuses: ["succeeded"], limit: 30 })),
  ]);
  return (
    <RepositoryPage repository={repository} tab="Compare">
      <RunChooser comparison={comparison} suggestions={scored.runs} view={view} />
      <Differences comparison={comparison} view={view} />
    </RepositoryPage>
  );
}
