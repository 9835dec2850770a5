"use client";

import { type ReactNode, useActionState, useState } from "react";
import { RefusalMessage } from "../controls/refusal-message.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { setVariableAction } from "./actions.ts";

const BLANK = { name: "", value: "" };
/** Spell checkers and form histories would keep a copy of a secret. */
const AS_TYPED = { autoComplete: "off", autoCapitalize: "off", spellCheck: false, required: true };

export function VariableForm(props: { repositoryId: string; names: string[] }): ReactNode {
  // A refused value stays here, since the server never sends one back.
  const [typed, setTyped] = useState(BLANK);
  const [outcome, save] = useActionState(async (previous: unknown, form: FormData) => {
    const answer = await setVariableAction(previous, form);
    if (answer === "saved") setTyped(BLANK);
    return answer;
  }, undefined);
  return (
    <form action={save} className="space-y-3 border-t p-4">
      <input type="hidden" name="repositoryId" value={props.repositoryId} />
      <div className="grid gap-3 sm:grid-cols-[14rem_minmax(0,1fr)]">
        <label className="flex flex-col gap-1.5 font-medium">
          Name
          <input
            {...AS_TYPED}
            name="name"
            value={typed.name}
            onChange={(event) => setTyped({ ...typed, name: event.target.value })}
            placeholder="API_KEY"
            className="field font-mono text-code font-normal"
          />
        </label>
        <div className="flex flex-col gap-1.5">
          <label htmlFor="variable-value" className="font-medium">
            Value
          </label>
          <textarea
            {...AS_TYPED}
            id="variable-value"
            name="value"
            value={typed.value}
            onChange={(event) => setTyped({ ...typed, value: event.target.value })}
            aria-describedby="variable-hint"
            className="field h-16 py-1.5 font-mono text-code"
          />
        </div>
      </div>
      <p id="variable-hint" className="text-xs text-muted">
        A value is stored encrypted and never shown again. Logs mask it, unless it is shorter than 4
        characters. Anyone with write access can still make a test print it.
      </p>
      <RefusalMessage text={outcome === "saved" ? undefined : outcome?.refusal} />
      <div className="flex items-center gap-3">
        <SubmitButton>
          {props.names.includes(typed.name.trim()) ? "Replace value" : "Add variable"}
        </SubmitButton>
        <p role="status" className="text-muted">
          {outcome === "saved" && typed === BLANK && "Stored for the next run."}
        </p>
      </div>
    </form>
  );
}
