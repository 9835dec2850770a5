"use client";

import type { TokenList, TokenScope } from "@proctor/platform";
import { type ReactNode, useState } from "react";
import { CheckBox } from "../controls/check-box.tsx";
import { CopyButton } from "../controls/copy-button.tsx";
import { TextField } from "../controls/text-field.tsx";
import { TypedForm } from "../controls/typed-form.tsx";
import { createTokenAction } from "./actions.ts";

const SCOPES: Record<TokenScope, string> = {
  read: "Read runs, findings and source",
  upload: "Upload reports",
  run: "Start and cancel runs",
  share: "Make, list and revoke share links",
};
const LIFETIMES = [
  [30, "After 30 days"],
  [90, "After 90 days"],
  [365, "After a year"],
  [0, "Never"],
] as const;
const LABEL = "flex min-w-0 flex-col gap-1.5 font-medium";

export function TokenForm(props: {
  organizationId: string;
  repositories: TokenList["repositories"];
}): ReactNode {
  const [secret, setSecret] = useState<string>();
  async function create(previous: unknown, form: FormData) {
    const made = await createTokenAction(previous, form);
    if ("refusal" in made) return made;
    setSecret(made.secret);
    return undefined;
  }
  return (
    <>
      <TypedForm
        action={create}
        fields={{ organizationId: props.organizationId }}
        submit="Make token"
        saved="Made. Copy it from below."
        isPrimary
        empties
        className="border-t p-4"
      >
        <TextField label="Name" name="name" placeholder="laptop" maxLength={60} required />
        <fieldset className="space-y-1.5">
          <legend className="font-medium">Scopes</legend>
          {Object.entries(SCOPES).map(([scope, text]) => (
            <CheckBox key={scope} name="scopes" value={scope} defaultChecked={scope === "upload"}>
              <code className="inline-block w-14 text-code">{scope}</code>{" "}
              <span className="text-muted">{text}</span>
            </CheckBox>
          ))}
        </fieldset>
        <div className="grid grid-cols-2 gap-3">
          <label className={LABEL}>
            Repository
            <select name="repositoryId" className="field truncate font-normal">
              <option value="">All of yours</option>
              {props.repositories.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <label className={LABEL}>
            Expires
            <select name="days" defaultValue={90} className="field font-normal">
              {LIFETIMES.map(([days, name]) => (
                <option key={days} value={days}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        </div>
      </TypedForm>
      {secret && (
        <div className="space-y-2 rounded-b-xl border-t bg-accent-soft p-4">
          <TextField label="Your new token" value={secret} readOnly />
          <div className="flex items-center justify-between gap-3">
            <p className="text-xs">It is shown only this once.</p>
            <CopyButton text={secret} className="button">
              Copy
            </CopyButton>
          </div>
        </div>
      )}
    </>
  );
}
