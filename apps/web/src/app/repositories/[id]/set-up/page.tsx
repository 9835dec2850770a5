import { getSetUp, hasRole, serviceUrl } from "@proctor/platform";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { orNotFound } from "../../../../access/or-not-found.ts";
import { requireViewer } from "../../../../access/require-viewer.ts";
import { Panel } from "../../../../controls/panel.tsx";
import { DetectedPanel } from "../../../../drafts/detected-panel.tsx";
import { DraftEditor } from "../../../../drafts/draft-editor.tsx";
import { startingDraft } from "../../../../drafts/starting-draft.ts";
import { TrialResult } from "../../../../drafts/trial-result.tsx";
import {
  loadRepository,
  titled,
  type RepositoryRoute,
} from "../../../../repositories/load-repository.ts";
import { RepositoryPage } from "../../../../repositories/repository-page.tsx";
import { isUnderWay } from "../../../../runs/run-state.ts";

export const generateMetadata = titled("Set-up");

export default async function SetUpPage(route: RepositoryRoute): Promise<ReactNode> {
  const { id } = await route.params;
  const viewer = await requireViewer();
  const repository = await loadRepository(id);
  if (!hasRole(repository.role, "admin")) notFound();
  const { detected, committed, trial } = await orNotFound(getSetUp(viewer, id));
  const original = committed ?? startingDraft(serviceUrl(), detected?.projects ?? []);
  return (
    <RepositoryPage
      repository={repository}
      tab="Set-up"
      live={trial !== null && isUnderWay(trial.run)}
    >
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <DetectedPanel detected={detected} />
        <div className="min-w-0 space-y-4">
          <Panel
            title="Draft proctor.yaml"
            aside="A trial uses worker minutes, and touches no check or history"
          >
            <DraftEditor
              repositoryId={id}
              draft={trial?.draft ?? original}
              original={original}
              onGitHub={Boolean(repository.github)}
            />
          </Panel>
          <TrialResult trial={trial} />
        </div>
      </div>
    </RepositoryPage>
  );
}
