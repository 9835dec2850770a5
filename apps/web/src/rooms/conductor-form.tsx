import { ROOM_SEVERITIES } from "@proctor/core";
import type { ConductorSettings } from "@proctor/platform";
import type { ReactNode } from "react";
import { CheckBox } from "../controls/check-box.tsx";
import { Panel } from "../controls/panel.tsx";
import { TextField } from "../controls/text-field.tsx";
import { TypedForm } from "../controls/typed-form.tsx";
import { SEVERITY_NAMES } from "../findings/finding-names.ts";
import { saveConductorAction } from "./actions.ts";

type Name = keyof ConductorSettings;

export function ConductorForm(props: {
  repositoryId: string;
  settings: ConductorSettings;
  isOnGitHub: boolean;
}): ReactNode {
  const { repositoryId, settings, isOnGitHub } = props;
  const field = (name: Name, label: string, placeholder?: string) => (
    <TextField
      name={name}
      label={label}
      placeholder={placeholder}
      defaultValue={typed(settings[name])}
    />
  );
  const toggle = (name: Name, label: string) => (
    <div className="sm:col-span-2">
      <CheckBox name={name} defaultChecked={settings[name] === true}>
        {label}
      </CheckBox>
    </div>
  );
  return (
    <TypedForm
      action={saveConductorAction}
      fields={{ repositoryId }}
      submit="Save settings"
      isPrimary
    >
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        <Group
          title="Budget"
          hint="For rooms and fixes, whoever starts them. A model with no price is limited only by tokens. Nothing in the repository can raise these."
        >
          {field("runDollars", "Dollars a run")}
          {field("monthDollars", "Dollars a month")}
          {field("runTokens", "Tokens a run")}
          {field("monthTokens", "Tokens a month")}
          {field("parallel", "Rooms at once")}
        </Group>
        <Group
          title="When to run"
          hint={
            <>
              The schedule is five cron fields, at most hourly:{" "}
              <code className="inline-code whitespace-nowrap">0 6 * * 1</code> is Mondays at 06:00
              UTC.
            </>
          }
        >
          {field("schedule", "Schedule", "None")}
          {field("scenarios", "Scenarios", "All, or numbers and names")}
          {isOnGitHub && toggle("onRelease", "Run when a release is published")}
          {isOnGitHub && toggle("retests", "Retest when a fix is merged")}
        </Group>
        <Group
          title="When to stop"
          hint="These count the runs that no person started. The conductor then pauses until an admin resumes it."
        >
          {field("stopAfterRuns", "After this many runs", "Never")}
          {field("stopAfterDollars", "After this many dollars", "Never")}
          {field("stopAfterQuietRuns", "After runs in a row with nothing new", "Never")}
          {toggle("stopsOnSevere", "On a new critical or high finding")}
        </Group>
        {isOnGitHub && (
          <Group
            title="Issues"
            hint="Only findings of the docs or the product are filed. A fix always needs a person’s approval."
          >
            <label className="flex flex-col gap-1.5 font-medium">
              Least severity to file
              <select
                name="leastSeverity"
                defaultValue={settings.leastSeverity}
                className="field font-normal"
              >
                {ROOM_SEVERITIES.map((each) => (
                  <option key={each} value={each}>
                    {SEVERITY_NAMES[each]}
                  </option>
                ))}
              </select>
            </label>
            {toggle("asksToFile", "Ask before filing an issue")}
            {toggle("asksToClose", "Ask before closing one that is gone")}
          </Group>
        )}
      </div>
    </TypedForm>
  );
}

function typed(value: ConductorSettings[Name]): string {
  return typeof value === "number"
    ? value.toLocaleString("en", { maximumFractionDigits: 6 })
    : [value].flat().join(", ");
}

function Group({
  title,
  hint,
  children,
}: {
  title: string;
  hint: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <Panel title={title}>
      <div className="grid grid-cols-1 gap-3 border-t p-4 sm:grid-cols-2">
        <p className="text-xs text-muted sm:col-span-2">{hint}</p>
        {children}
      </div>
    </Panel>
  );
}
