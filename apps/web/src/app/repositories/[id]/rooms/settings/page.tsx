import { getConductorSettings } from "@proctor/platform";
import type { ReactNode } from "react";
import { requireViewer } from "../../../../../access/require-viewer.ts";
import {
  loadRepository,
  titled,
  type RepositoryRoute,
} from "../../../../../repositories/load-repository.ts";
import { RepositoryPage } from "../../../../../repositories/repository-page.tsx";
import { ConductorForm } from "../../../../../rooms/conductor-form.tsx";
import { orNotAdmin } from "../../../../../settings/or-not-admin.ts";

export const generateMetadata = titled("Conductor");

export default async function ConductorPage(route: RepositoryRoute): Promise<ReactNode> {
  const { id } = await route.params;
  const settings = await orNotAdmin(getConductorSettings(await requireViewer(), id));
  const repository = await loadRepository(id);
  return (
    <RepositoryPage repository={repository} tab="Rooms">
      <h2 className="text-lg font-semibold tracking-tight">The conductor’s settings</h2>
      <ConductorForm
        repositoryId={id}
        settings={settings}
        isOnGitHub={Boolean(repository.github)}
      />
    </RepositoryPage>
  );
}
