import type { IssueView } from "@proctor/platform";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Spinner } from "../controls/spinner.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { approveIssueAction } from "./actions.ts";

const ASKS = { file: "File an issue", close: "Close its issue", retry: "Ask GitHub again" };
const STATES = {
  open: "open",
  closed: "closed",
  set_aside: "closed",
  declined: "set aside on GitHub",
};

export function IssueLine({
  issue,
  ...fields
}: {
  repositoryId: string;
  findingId: string;
  issue: IssueView;
}): ReactNode {
  const { filed, asks, isOwed, problem } = issue;
  return (
    <div className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-1 text-xs text-muted empty:hidden">
      {filed && (
        <a href={filed.url} className="link">
          Issue #{filed.number}, {STATES[filed.state]}
        </a>
      )}
      {isOwed && (
        <span className="flex items-center gap-1.5">
          <Spinner /> Telling GitHub
        </span>
      )}
      {problem && <span className="wrap-anywhere text-trouble">{problem}</span>}
      {asks && (
        <ActionForm
          action={approveIssueAction}
          fields={{ ...fields, asked: asks }}
          className="text-ink"
        >
          <SubmitButton>{ASKS[asks]}</SubmitButton>
        </ActionForm>
      )}
    </div>
  );
}
