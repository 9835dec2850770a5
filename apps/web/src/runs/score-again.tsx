import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { startRunAction } from "./actions.ts";

interface Props {
  repositoryId: string;
  primary?: boolean;
}

export function ScoreAgain({ repositoryId, primary }: Props): ReactNode {
  return (
    <ActionForm action={startRunAction} fields={{ repositoryId }}>
      <SubmitButton icon={<RotateCw />} className={primary ? "button-primary" : ""}>
        Score again
      </SubmitButton>
    </ActionForm>
  );
}
