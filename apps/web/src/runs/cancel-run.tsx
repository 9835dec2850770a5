import { Ban } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { cancelRunAction } from "./actions.ts";

export function CancelRun({ runId }: { runId: string }): ReactNode {
  return (
    <ActionForm action={cancelRunAction} fields={{ runId }}>
      <SubmitButton icon={<Ban />}>Cancel run</SubmitButton>
    </ActionForm>
  );
}
