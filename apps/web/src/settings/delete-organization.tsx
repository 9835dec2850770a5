"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { deleteOrganizationAction } from "./actions.ts";

export function DeleteOrganization({ id, name }: { id: string; name: string }): ReactNode {
  const confirmation = useRef<HTMLDialogElement>(null);
  const [typed, setTyped] = useState("");
  return (
    <>
      <button type="button" className="button" onClick={() => confirmation.current?.showModal()}>
        <Trash2 /> Delete organization
      </button>
      <Dialog ref={confirmation} title={`Delete ${name} from Proctor?`}>
        <ActionForm
          action={deleteOrganizationAction}
          fields={{ organizationId: id }}
          className="space-y-4 px-5 pt-1 pb-5"
        >
          <p className="text-muted">
            This cannot be undone, and nothing is refunded. Download the export first if you may
            want the data.
          </p>
          <label className="flex flex-col gap-1.5 font-medium wrap-anywhere">
            Type “{name}” to confirm
            <input
              name="name"
              required
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
              autoComplete="off"
              spellCheck={false}
              className="field font-normal"
            />
          </label>
          <div className="flex justify-end">
            <SubmitButton className="button-primary">Delete for good</SubmitButton>
          </div>
        </ActionForm>
      </Dialog>
    </>
  );
}
