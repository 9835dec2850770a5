import type { Variable } from "@proctor/platform";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { Moment } from "../wording/moment.tsx";
import { removeVariableAction } from "./actions.ts";
import { VariableForm } from "./variable-form.tsx";

export function VariablesPanel(props: { repositoryId: string; variables: Variable[] }): ReactNode {
  const { repositoryId, variables } = props;
  return (
    <Panel title="Test variables" aside="Set for tests, but not for installs or forks">
      {variables.length > 0 && (
        <ul aria-label="Test variables" className="divide-y border-t">
          {variables.map(({ name, updatedAt }) => (
            <li key={name} className="flex items-center gap-3 py-1.5 pr-2 pl-4">
              <code className="min-w-0 flex-1 text-code wrap-anywhere">{name}</code>
              <span className="text-xs text-muted">
                Set <Moment at={updatedAt} />
              </span>
              <ActionForm action={removeVariableAction} fields={{ repositoryId, name }}>
                <SubmitButton
                  icon={<Trash2 />}
                  aria-label={`Remove ${name}`}
                  className="button-quiet"
                />
              </ActionForm>
            </li>
          ))}
        </ul>
      )}
      <VariableForm repositoryId={repositoryId} names={variables.map(({ name }) => name)} />
    </Panel>
  );
}
