import type { Registry } from "@proctor/platform";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { Moment } from "../wording/moment.tsx";
import { removeRegistryAction } from "./registry-actions.ts";
import { RegistryForm } from "./registry-form.tsx";

export function RegistriesPanel(props: {
  repositoryId: string;
  registries: Registry[];
}): ReactNode {
  const { repositoryId, registries } = props;
  return (
    <div id="registries" className="scroll-mt-4">
      <Panel title="Private registries" aside="Used for installs, but not for forks">
        {registries.length > 0 && (
          <ul aria-label="Private registries" className="divide-y border-t">
            {registries.map(({ url, kind, scopes, updatedAt }) => (
              <li key={url} className="flex items-center gap-3 py-1.5 pr-2 pl-4">
                <span className="tag text-muted">{kind === "npm" ? "npm" : "Python"}</span>
                <code className="min-w-0 flex-1 text-code wrap-anywhere">
                  {url} <span className="text-muted">{scopes.join(" ")}</span>
                </code>
                <span className="text-xs text-muted">
                  Set <Moment at={updatedAt} />
                </span>
                <ActionForm action={removeRegistryAction} fields={{ repositoryId, url }}>
                  <SubmitButton
                    icon={<Trash2 />}
                    aria-label={`Remove ${url}`}
                    className="button-quiet"
                  />
                </ActionForm>
              </li>
            ))}
          </ul>
        )}
        <RegistryForm repositoryId={repositoryId} />
      </Panel>
    </div>
  );
}
