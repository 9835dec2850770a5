import { OF_ANOTHER_TOOL, recheckCommand } from "@proctor/core";
import type { ReactNode } from "react";
import { CopyButton } from "../controls/copy-button.tsx";

export function RecheckCommand({ faultId }: { faultId: string }): ReactNode {
  if (faultId.startsWith(OF_ANOTHER_TOOL)) return null;
  const command = recheckCommand(faultId);
  return (
    <CopyButton
      text={command}
      className="flex min-h-6 items-center gap-1.5 rounded text-left hover:text-ink"
    >
      <span className="sr-only">Copy the command that rechecks this fault: </span>
      <code className="text-[0.6875rem]">{command}</code>
    </CopyButton>
  );
}
