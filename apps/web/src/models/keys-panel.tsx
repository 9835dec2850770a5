import { PROVIDER_TITLES } from "@proctor/core";
import type { OrganizationModels } from "@proctor/platform";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { Moment } from "../wording/moment.tsx";
import { removeModelKeyAction } from "./actions.ts";
import { KeyForm } from "./key-form.tsx";

const TITLES = { ...PROVIDER_TITLES, "openai-compatible": "OpenAI-compatible" };

export function KeysPanel({ organization, keys }: OrganizationModels): ReactNode {
  const { id: organizationId, installation } = organization;
  return (
    <Panel title="Keys" aside="Source, docs and criteria are sent to the provider">
      {keys.length > 0 && (
        <ul aria-label="Stored keys" className="divide-y border-t">
          {keys.map(({ provider, url, updatedAt }) => (
            <li key={provider} className="flex items-center gap-3 py-1.5 pr-2 pl-4">
              <span className="min-w-0 flex-1 font-medium wrap-anywhere">
                {TITLES[provider]}{" "}
                {url && <code className="block text-code font-normal text-muted">{url}</code>}
                <span className="block text-xs font-normal text-muted">
                  Set <Moment at={updatedAt} />
                </span>
              </span>
              <ActionForm action={removeModelKeyAction} fields={{ organizationId, provider }}>
                <SubmitButton
                  icon={<Trash2 />}
                  aria-label={`Remove ${TITLES[provider]}`}
                  className="button-quiet"
                />
              </ActionForm>
            </li>
          ))}
        </ul>
      )}
      <KeyForm organizationId={organizationId} providers={TITLES} isLocal={!installation} />
    </Panel>
  );
}
