import type { SlackStatus } from "@proctor/platform";
import { Send, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { TextField } from "../controls/text-field.tsx";
import { TypedForm } from "../controls/typed-form.tsx";
import { Moment } from "../wording/moment.tsx";
import { removeSlackAction, setSlackAction, testSlackAction } from "./actions.ts";

export function SlackPanel(props: { repositoryId: string; slack: SlackStatus | null }): ReactNode {
  const { repositoryId, slack } = props;
  return (
    <Panel title="Slack" aside="When a finding comes back or the score drops">
      {slack && (
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1.5 border-t py-2 pr-2 pl-4">
          <div className="min-w-0 flex-1 basis-56">
            A webhook was stored <Moment at={slack.updatedAt} />.
            <p role="status" className="text-xs text-muted">
              <LastMessage last={slack.last} />
            </p>
          </div>
          <ActionForm action={testSlackAction} fields={{ repositoryId }}>
            <SubmitButton icon={<Send />}>Send a test</SubmitButton>
          </ActionForm>
          <ActionForm action={removeSlackAction} fields={{ repositoryId }}>
            <SubmitButton
              icon={<Trash2 />}
              aria-label="Remove the webhook"
              className="button-quiet"
            />
          </ActionForm>
        </div>
      )}
      <TypedForm
        action={setSlackAction}
        fields={{ repositoryId }}
        submit={slack ? "Replace webhook" : "Store webhook"}
        saved="Webhook stored."
        empties
        className="border-t p-4"
      >
        <TextField
          label="Incoming webhook URL"
          name="address"
          type="password"
          autoComplete="new-password"
          placeholder="https://hooks.slack.com/services/…"
          required
        />
        <p className="text-xs text-muted">
          It is stored encrypted and never shown again. A message has counts, paths and a link, and
          no source.
        </p>
      </TypedForm>
    </Panel>
  );
}

function LastMessage({ last }: Pick<SlackStatus, "last">): ReactNode {
  if (!last) return "Nothing has been sent yet.";
  if (last.isOwed) return last.problem ? `${last.problem} Proctor will try again.` : "Sending…";
  return (
    <span className={last.problem ? "text-trouble" : undefined}>
      The last message (<Moment at={last.createdAt} />){" "}
      {last.problem ? `was not delivered. ${last.problem}` : "was delivered."}
    </span>
  );
}
