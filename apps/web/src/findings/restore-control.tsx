"use client";

import { Undo2 } from "lucide-react";
import { type ReactNode, startTransition, useActionState } from "react";
import { RefusalMessage } from "../controls/refusal-message.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { restoreFindingsAction } from "./actions.ts";
import { SelectionFields, type Selection } from "./selection-fields.tsx";

export function RestoreControl({
  onDone,
  ...selection
}: Selection & { onDone: () => void }): ReactNode {
  const [refused, restore] = useActionState(async (_: unknown, form: FormData) => {
    const refusal = await restoreFindingsAction(undefined, form);
    if (!refusal) startTransition(onDone);
    return refusal;
  }, undefined);
  return (
    <form action={restore} className="flex flex-wrap items-center gap-2">
      <SelectionFields {...selection} />
      <SubmitButton icon={<Undo2 />} disabled={selection.findingIds.length === 0}>
        Undo dismissal
      </SubmitButton>
      <RefusalMessage text={refused?.refusal} />
    </form>
  );
}
