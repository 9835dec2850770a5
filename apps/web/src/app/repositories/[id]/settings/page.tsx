import { getSettings, getSlack, hasRole, listRegistries, listVariables } from "@proctor/platform";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { orNotFound } from "../../../../access/or-not-found.ts";
import { requireViewer } from "../../../../access/require-viewer.ts";
import {
  loadRepository,
  titled,
  type RepositoryRoute,
} from "../../../../repositories/load-repository.ts";
import { RepositoryPage } from "../../../../repositories/repository-page.tsx";
import { SettingsBoard } from "../../../../settings/settings-board.tsx";

export const generateMetadata = titled("Settings");

export default async function SettingsPage(route: RepositoryRoute): Promise<ReactNode> {
  const { id } = await route.params;
  const viewer = await requireViewer();
  const repository = await loadRepository(id);
  if (!hasRole(repository.role, "admin")) notFound();
  const [settings, variables, registries, slack] = await orNotFound(
    Promise.all([
      getSettings(viewer, id),
      listVariables(viewer, id),
      listRegistries(viewer, id),
      getSlack(viewer, id),
    ]),
  );
  return (
    <RepositoryPage repository={repository} tab="Settings" live={slack?.last?.isOwed}>
      <SettingsBoard
        repository={repository}
        settings={settings}
        variables={variables}
        registries={registries}
        slack={slack}
      />
    </RepositoryPage>
  );
}
