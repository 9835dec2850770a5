import type { Usage } from "@proctor/platform";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { givePlaceAction } from "./actions.ts";

export function PlacesPanel({ usage }: { usage: Usage }): ReactNode {
  const { organization, places, limits } = usage;
  if (!places) return null;
  const isFull = places.holders.length >= limits.privateRepositories;
  return (
    <Panel title="Places for private repositories">
      <ActionForm
        action={givePlaceAction}
        fields={{ organizationId: organization.id }}
        className="space-y-3 border-t p-4"
      >
        <p className="text-muted">
          A private repository is scored while it holds a place. One that gives its place up keeps
          its runs and findings.
        </p>
        <div className="flex flex-wrap items-end gap-2">
          <Choice label="Give a place to" name="repositoryId" among={places.others} />
          {isFull && <Choice label="Instead of" name="insteadOf" among={places.holders} />}
          <SubmitButton>Give the place</SubmitButton>
        </div>
      </ActionForm>
    </Panel>
  );
}

function Choice(props: {
  label: string;
  name: string;
  among: { id: string; name: string }[];
}): ReactNode {
  return (
    <label className="flex min-w-0 flex-1 basis-40 flex-col gap-1.5 font-medium">
      {props.label}
      <select name={props.name} className="field w-full truncate font-normal">
        {props.among.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
