"use client";

import type { RepositoryUsage } from "@proctor/platform";
import { Check } from "lucide-react";
import { type ReactNode, useActionState, useId, useState } from "react";
import { RefusalMessage } from "../controls/refusal-message.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { setCapAction } from "./actions.ts";

type Props = Pick<RepositoryUsage, "id" | "name" | "minutesCap"> & { organizationId: string };

export function CapForm({ organizationId, id, name, minutesCap }: Props): ReactNode {
  const [outcome, save] = useActionState(setCapAction, undefined);
  // Held here, since React would put a refused field back as it was.
  const [typed, setTyped] = useState(String(minutesCap ?? ""));
  const refusalId = useId();
  const refusal = outcome === "saved" ? undefined : outcome?.refusal;
  const isSaved = outcome === "saved" && typed.replace(/[,\s]/g, "") === String(minutesCap ?? "");
  return (
    <form action={save} className="ml-auto w-32 space-y-1 text-left">
      <input type="hidden" name="organizationId" value={organizationId} />
      <input type="hidden" name="repositoryId" value={id} />
      <div className="flex gap-1">
        <input
          name="minutes"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          inputMode="numeric"
          autoComplete="off"
          placeholder="None"
          aria-label={`Cap of ${name}`}
          aria-invalid={Boolean(refusal)}
          aria-describedby={refusalId}
          className="field w-full text-right"
        />
        <SubmitButton aria-label={`Save the cap of ${name}`}>Save</SubmitButton>
      </div>
      <RefusalMessage id={refusalId} text={refusal} />
      <p role="status" className="flex items-center gap-1 text-xs text-muted empty:hidden">
        {isSaved && (
          <>
            <Check className="size-3.5" /> Saved.
          </>
        )}
      </p>
    </form>
  );
}
