import { modelChoiceText, type ModelChoice } from "@proctor/core";
import type { OrganizationModels } from "@proctor/platform";
import type { ReactNode } from "react";
import { Notice } from "../controls/notice.tsx";
import { Panel } from "../controls/panel.tsx";
import { TextField } from "../controls/text-field.tsx";
import { TypedForm } from "../controls/typed-form.tsx";
import { saveModelPolicyAction } from "./actions.ts";

const ROLES = [
  ["spec", "Spec agent"],
  ["tests", "Test agent"],
  ["coder", "Coder"],
  ["room", "Newcomer in a room"],
  ["operator", "Operator of a room"],
] as const;

const textOf = (choice: ModelChoice | string | null): string =>
  choice === null || typeof choice === "string" ? "" : modelChoiceText(choice);

export function PolicyPanel({ organization, keys, policy, chosen }: OrganizationModels): ReactNode {
  const { models, attempts, tokens, dollars, price } = policy;
  const problem = Object.values(chosen).find((each) => typeof each === "string");
  const example = keys.some(({ url }) => url) ? "openai-compatible/NAME" : "PROVIDER/MODEL";
  const figure = (name: string, label: string, value: number | undefined): ReactNode => (
    <TextField name={name} label={label} defaultValue={value} inputMode="decimal" />
  );
  return (
    <Panel title="Roles and budgets" aside="No repository can change these">
      <TypedForm
        action={saveModelPolicyAction}
        fields={{ organizationId: organization.id }}
        submit="Save"
        className="border-t p-4"
      >
        {keys.length > 0 && problem && <Notice title="Not ready.">{problem}</Notice>}
        <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
          <TextField
            name="default"
            label="Model for every role"
            defaultValue={textOf(models.default)}
            placeholder={example}
          />
          {ROLES.map(([role, label]) => (
            <TextField
              key={role}
              name={role}
              label={label}
              defaultValue={textOf(models[role])}
              placeholder={textOf(chosen[role])}
            />
          ))}
        </div>
        <fieldset className="grid grid-cols-3 gap-3">
          <legend className="pt-1 pb-2 text-xs text-muted">
            The most that one run may spend, its resumptions included
          </legend>
          {figure("attempts", "Attempts", attempts)}
          {figure("tokens", "Tokens", tokens)}
          {figure("dollars", "Dollars", dollars)}
        </fieldset>
        <fieldset className="grid grid-cols-2 gap-3">
          <legend className="pt-1 pb-2 text-xs text-muted">
            Dollars for a million tokens of a model whose price Proctor does not know, such as your
            own server’s. Without them, only attempts and tokens limit its runs.
          </legend>
          {figure("inputPrice", "Input", price?.input)}
          {figure("outputPrice", "Output", price?.output)}
        </fieldset>
      </TypedForm>
    </Panel>
  );
}
