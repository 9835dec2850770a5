"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { removeRepositoryAction } from "./actions.ts";

export function RemoveRepository({ id, name }: { id: string; name: string }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button type="button" className="button" onClick={() => dialog.current?.showModal()}>
        <Trash2 /> Remove
      </button>
      <Dialog ref={dialog} title={`Remove ${name}?`}>
        <ActionForm
          action={removeRepositoryAction}
          fields={{ repositoryId: id }}
          className="space-y-4 px-5 pt-1 pb-5"
        >
          <p className="text-muted">
            Its runs are deleted for good and their share links stop working. The repository itself
            is not touched.
          </p>
          <div className="flex justify-end gap-2">
            <button type="button" className="button" onClick={() => dialog.current?.close()}>
              Keep it
            </button>
            <SubmitButton className="button-primary">Remove repository</SubmitButton>
          </div>
        </ActionForm>
      </Dialog>
    </>
  );
}
