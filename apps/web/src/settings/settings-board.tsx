import type {
  Registry,
  RepositoryDescription,
  Settings,
  SlackStatus,
  Variable,
} from "@proctor/platform";
import type { ReactNode } from "react";
import { Panel } from "../controls/panel.tsx";
import { ChooseRepositories } from "../organizations/choose-repositories.tsx";
import { RemoveRepository } from "../repositories/remove-repository.tsx";
import { SlackPanel } from "../slack/slack-panel.tsx";
import { BadgeSettings } from "./badge-settings.tsx";
import { RegistriesPanel } from "./registries-panel.tsx";
import { SettingsForm } from "./settings-form.tsx";
import { VariablesPanel } from "./variables-panel.tsx";

interface Props {
  repository: RepositoryDescription;
  settings: Settings & { badgeToken: string | null };
  variables: Variable[];
  registries: Registry[];
  slack: SlackStatus | null;
}

export function SettingsBoard({
  repository,
  settings: { badgeToken, ...settings },
  variables,
  registries,
  slack,
}: Props): ReactNode {
  const { id, name, github, organization } = repository;
  return (
    <div className="max-w-3xl space-y-4">
      {github && (
        <Panel title="Runs and pull requests">
          <SettingsForm repositoryId={id} settings={settings} />
        </Panel>
      )}
      <VariablesPanel repositoryId={id} variables={variables} />
      <RegistriesPanel repositoryId={id} registries={registries} />
      <SlackPanel repositoryId={id} slack={slack} />
      <BadgeSettings repository={repository} token={badgeToken} />
      <Panel title="Remove from Proctor">
        <div className="flex flex-wrap items-center justify-between gap-3 border-t p-4">
          <p className="text-muted">
            {github
              ? "Take it out of the App’s installation on GitHub."
              : "Deletes its runs, findings and share links."}
          </p>
          {!github && <RemoveRepository id={id} name={name} />}
          {organization && <ChooseRepositories organization={organization} />}
        </div>
      </Panel>
    </div>
  );
}
