"use client";

import { type ReactNode, useActionState } from "react";
import type { Refusal } from "../access/or-refusal.ts";
import { RefusalMessage } from "./refusal-message.tsx";

interface Props {
  action: (previous: Refusal | undefined, form: FormData) => Promise<Refusal | undefined>;
  fields: Record<string, string>;
  className?: string;
  children: ReactNode;
}

/** A form with nothing to type: a button, and the reason if it is refused. */
export function ActionForm({ action, fields, className, children }: Props): ReactNode {
  const [state, submit] = useActionState(action, undefined);
  return (
    <form action={submit} className={className}>
      {Object.entries(fields).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {children}
      <RefusalMessage text={state?.refusal} />
    </form>
  );
}
