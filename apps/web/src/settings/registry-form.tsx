"use client";

import { type ComponentProps, type ReactNode, useActionState, useState } from "react";
import { RefusalMessage } from "../controls/refusal-message.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { setRegistryAction } from "./registry-actions.ts";

const BLANK = { kind: "npm", url: "", scopes: "", username: "", secret: "" };
const KINDS = { npm: "npm", python: "Python" };

export function RegistryForm({ repositoryId }: { repositoryId: string }): ReactNode {
  // A refused secret stays here, since the server never sends one back.
  const [typed, setTyped] = useState(BLANK);
  const [outcome, save] = useActionState(async (previous: unknown, form: FormData) => {
    const answer = await setRegistryAction(previous, form);
    if (answer === "saved") setTyped(BLANK);
    return answer;
  }, undefined);
  const isNpm = typed.kind === "npm";
  const field = (
    name: keyof typeof BLANK,
    label: string,
    more: ComponentProps<"input">,
  ): ReactNode => (
    <label className="flex flex-col gap-1.5 font-medium">
      {label}
      <input
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        name={name}
        value={typed[name]}
        onChange={(event) => setTyped({ ...typed, [name]: event.target.value })}
        className="field font-mono text-code font-normal"
        {...more}
      />
    </label>
  );
  return (
    <form action={save} className="space-y-3 border-t p-4">
      <input type="hidden" name="repositoryId" value={repositoryId} />
      <input type="hidden" name="kind" value={typed.kind} />
      <div role="group" aria-label="Kind of registry" className="flex gap-2">
        {Object.entries(KINDS).map(([kind, name]) => (
          <button
            key={kind}
            type="button"
            aria-pressed={typed.kind === kind}
            onClick={() => setTyped({ ...typed, kind })}
            className="button aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
          >
            {name}
          </button>
        ))}
      </div>
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        {field("url", "Address", {
          required: true,
          placeholder: isNpm ? "https://npm.example.com/" : "https://pypi.example.com/simple/",
        })}
        {isNpm && field("scopes", "Scopes, if no .npmrc names them", { placeholder: "@acme" })}
        {field("username", "User, if not a token", {})}
        {field("secret", "Token or password", {
          required: true,
          type: "password",
          autoComplete: "new-password",
        })}
      </div>
      <p className="text-xs text-muted">
        It is stored encrypted, and added to downloads from that address on their way out of the
        sandbox. No install script or test can read it.
      </p>
      <RefusalMessage text={outcome === "saved" ? undefined : outcome?.refusal} />
      <div className="flex items-center gap-3">
        <SubmitButton>Store credentials</SubmitButton>
        <p role="status" className="text-muted">
          {outcome === "saved" && typed === BLANK && "Stored for the next run."}
        </p>
      </div>
    </form>
  );
}
