import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { repeatRunAction, startRunAction } from "./actions.ts";

/** Scores a repository's default branch, or repeats one run. */
export function ScoreAgain({
  label = "Score again",
  ...target
}: { label?: string } & ({ repositoryId: string } | { runId: string })): ReactNode {
  return (
    <ActionForm
      action={"runId" in target ? repeatRunAction : startRunAction}
      fields={{ ...target }}
    >
      <SubmitButton icon={<RotateCw />}>{label}</SubmitButton>
    </ActionForm>
  );
}
