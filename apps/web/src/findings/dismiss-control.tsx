"use client";

import { EyeOff } from "lucide-react";
import { type ReactNode, startTransition, useActionState, useId, useRef } from "react";
import { Dialog } from "../controls/dialog.tsx";
import { RefusalMessage } from "../controls/refusal-message.tsx";
import { Spinner } from "../controls/spinner.tsx";
import { countOf } from "../wording/quantities.ts";
import { dismissFindingsAction } from "./actions.ts";
import { DISMISSALS } from "./finding-names.ts";
import { SelectionFields, type Selection } from "./selection-fields.tsx";

export function DismissControl({
  onDone,
  ofRooms = false,
  ...selection
}: Selection & { onDone: () => void; ofRooms?: boolean }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const fields = useRef<HTMLFormElement>(null);
  const id = useId();
  const count = selection.findingIds.length;
  const kinds = Object.entries(DISMISSALS).filter(([, each]) => Boolean(each.ofRooms) === ofRooms);
  const [refused, dismiss, dismissing] = useActionState(async (_: unknown, form: FormData) => {
    const refusal = await dismissFindingsAction(undefined, form);
    if (refusal) return refusal;
    dialog.current?.close();
    fields.current?.reset();
    startTransition(onDone);
    return undefined;
  }, undefined);

  return (
    <>
      <button
        type="button"
        className="button"
        disabled={count === 0}
        onClick={() => dialog.current?.showModal()}
      >
        <EyeOff /> Dismiss
      </button>
      <Dialog ref={dialog} title={`Dismiss ${countOf(count, "finding")}`}>
        <form
          ref={fields}
          className="space-y-4 px-5 pt-1 pb-5 text-sm"
          // Not the form's `action`, after which React would empty a reason that was refused.
          onSubmit={(event) => {
            event.preventDefault();
            const form = new FormData(event.currentTarget);
            if (!dismissing) startTransition(() => dismiss(form));
          }}
        >
          <p className="text-muted">
            {ofRooms
              ? "A dismissal holds until it is undone. An open issue is closed as not planned."
              : "A dismissal holds on every branch and pull request until it is undone. The score does not change."}
          </p>
          <SelectionFields {...selection} />
          <fieldset className="space-y-2">
            <legend className="sr-only">Dismiss as</legend>
            {kinds.map(([kind, { name, meaning }]) => (
              <div key={kind} className="grid grid-cols-[auto_1fr] items-center gap-x-2">
                <input
                  id={id + kind}
                  type="radio"
                  name="kind"
                  value={kind}
                  required
                  aria-describedby={`${id}${kind}-hint`}
                  className="size-4 accent-accent-fill"
                />
                <label htmlFor={id + kind} className="font-medium">
                  {name}
                </label>
                <p id={`${id}${kind}-hint`} className="col-start-2 text-xs text-muted">
                  {meaning}
                </p>
              </div>
            ))}
          </fieldset>
          <div className="flex flex-col gap-1.5">
            <label htmlFor={`${id}reason`} className="font-medium">
              Reason
            </label>
            <textarea
              id={`${id}reason`}
              name="reason"
              required
              maxLength={500}
              placeholder="For whoever reads this later"
              className="field h-20 py-1.5"
            />
          </div>
          <RefusalMessage text={refused?.refusal} />
          <div className="flex justify-end gap-2">
            <button type="button" className="button" onClick={() => dialog.current?.close()}>
              Cancel
            </button>
            <button type="submit" aria-disabled={dismissing} className="button button-primary">
              {dismissing && <Spinner />} Dismiss {countOf(count, "finding")}
            </button>
          </div>
        </form>
      </Dialog>
    </>
  );
}
