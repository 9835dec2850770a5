"use client";

import type { Settings } from "@proctor/platform";
import { type ReactNode, startTransition, useActionState, useState } from "react";
import { RefusalMessage } from "../controls/refusal-message.tsx";
import { Spinner } from "../controls/spinner.tsx";
import { saveSettingsAction } from "./actions.ts";

const SWITCHES = [
  {
    name: "automatic",
    label: "Score pushes and pull requests automatically",
    hint: "When this is off, only a person starts a run.",
  },
  {
    name: "scoresDrafts",
    label: "Score draft pull requests",
    hint: "When this is off, a draft waits until it is ready for review.",
  },
  {
    name: "comments",
    label: "Comment on pull requests",
    hint: "One comment, edited in place. The check and its annotations appear either way.",
  },
] as const;

export function SettingsForm(props: { repositoryId: string; settings: Settings }): ReactNode {
  const { repositoryId, settings } = props;
  const [outcome, save, saving] = useActionState(saveSettingsAction, undefined);
  const [edited, setEdited] = useState(false);
  const refusal = outcome === "saved" ? undefined : outcome?.refusal;
  return (
    <form
      className="space-y-4 border-t p-4"
      onChange={() => setEdited(true)}
      // Not the form's `action`, after which React would undo the edits that were refused.
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        setEdited(false);
        startTransition(() => save(form));
      }}
    >
      <input type="hidden" name="repositoryId" value={repositoryId} />
      {SWITCHES.map(({ name, label, hint }) => (
        <div key={name} className="grid grid-cols-[auto_1fr] items-center gap-x-2">
          <input
            id={name}
            type="checkbox"
            name={name}
            defaultChecked={settings[name]}
            aria-describedby={`${name}-hint`}
            className="size-4 accent-accent-fill"
          />
          <label htmlFor={name} className="font-medium">
            {label}
          </label>
          <p id={`${name}-hint`} className="col-start-2 text-xs text-muted">
            {hint}
          </p>
        </div>
      ))}
      <div className="flex flex-col gap-1.5">
        <label htmlFor="branch-patterns" className="font-medium">
          Other branches to score
        </label>
        <textarea
          id="branch-patterns"
          name="branchPatterns"
          defaultValue={settings.branchPatterns.join("\n")}
          placeholder="release/*"
          autoCapitalize="off"
          spellCheck={false}
          aria-describedby="settings-refusal branch-patterns-hint"
          className="field h-20 py-1.5 font-mono text-code"
        />
        <p id="branch-patterns-hint" className="text-xs text-muted">
          One pattern on each line. <code>*</code> stops at a slash, and <code>**</code> does not.
          The default branch needs none.
        </p>
      </div>
      <RefusalMessage id="settings-refusal" text={refusal} />
      <div className="flex items-center gap-3">
        <button type="submit" aria-disabled={saving} className="button button-primary">
          {saving && <Spinner />} Save settings
        </button>
        <p role="status" className="text-muted">
          {outcome === "saved" && !saving && !edited && "Saved."}
        </p>
      </div>
    </form>
  );
}
