"use client";

import { type ReactNode, useActionState } from "react";
import { RefusalMessage } from "../controls/refusal-message.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { addRepositoryAction } from "./actions.ts";

export function AddRepositoryForm(): ReactNode {
  const [refused, submit] = useActionState(addRepositoryAction, undefined);
  return (
    <form action={submit} className="flex flex-col gap-2">
      <label htmlFor="source" className="text-[0.8125rem] font-medium">
        Git URL or local path
      </label>
      <input
        id="source"
        name="source"
        required
        autoCapitalize="off"
        autoComplete="off"
        spellCheck={false}
        placeholder="https://… or /path/to/repository"
        // React resets a form to its defaults after an action.
        defaultValue={refused?.source}
        aria-invalid={refused !== undefined}
        aria-describedby="source-refusal source-hint"
        className="field font-mono text-code"
      />
      <RefusalMessage id="source-refusal" text={refused?.refusal} />
      <p id="source-hint" className="text-xs leading-relaxed text-muted">
        Proctor scores a copy of the committed HEAD. Changes that are not committed are left out,
        and your files are never touched.
      </p>
      <SubmitButton className="button-primary mt-1">Add and score</SubmitButton>
    </form>
  );
}
