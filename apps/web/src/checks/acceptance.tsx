import { BEHAVIOUR_CHANGED } from "@proctor/core";
import type { CheckView, JudgedFinding } from "@proctor/platform";
import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { TypedForm } from "../controls/typed-form.tsx";
import { acceptFindingAction, withdrawAcceptanceAction } from "./actions.ts";

interface Props extends Pick<CheckView, "mayAccept"> {
  runId: string;
  finding: JudgedFinding;
}

/** An admin's way to let a blocking finding through, or to take that back. */
export function Acceptance({ runId, finding, mayAccept }: Props): ReactNode {
  const { id: findingId, rule, blocking, settlement } = finding;
  if (!blocking || mayAccept === "none" || settlement?.kind === "approved") return null;
  if (settlement) {
    return (
      <ActionForm action={withdrawAcceptanceAction} fields={{ runId, findingId }}>
        <SubmitButton icon={<Undo2 />}>Withdraw acceptance</SubmitButton>
      </ActionForm>
    );
  }
  if (rule === BEHAVIOUR_CHANGED && mayAccept !== "all") return null;
  return (
    <details>
      <summary className="link w-fit py-0.5">Accept this finding</summary>
      <TypedForm
        action={acceptFindingAction}
        fields={{ runId, findingId }}
        submit="Accept"
        className="mt-2 max-w-xl"
      >
        <label className="flex flex-col gap-1.5 font-medium">
          Reason
          <textarea
            name="reason"
            required
            maxLength={500}
            className="field h-20 py-1.5 font-normal"
          />
        </label>
        <p className="text-xs text-muted">
          It holds in this pull request while that code stays as it is. Your name and reason go on
          the check and in the audit log.
        </p>
      </TypedForm>
    </details>
  );
}
