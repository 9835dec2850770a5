import type { ReactNode } from "react";
import { setUpSecret } from "../access/set-up-pass.ts";
import { ActionForm } from "../controls/action-form.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { MessagePage } from "../shell/message-page.tsx";
import { openSetUpAction } from "./actions.ts";

const SETTING = <code className="inline-code text-ink">PROCTOR_SETUP_SECRET</code>;

/** Stands in for the sign-in page while there is neither an App nor a local sign-in. */
export function SetUpDoor(): ReactNode {
  return (
    <MessagePage title="Proctor is not set up yet">
      <p className="text-muted">
        Nobody can sign in until it has a GitHub App. If you run this service,{" "}
        {setUpSecret() ? <>give its {SETTING}</> : <>start it again with a {SETTING}</>} to create
        one.
      </p>
      {setUpSecret() && (
        <ActionForm action={openSetUpAction} fields={{}} className="space-y-3">
          <label className="block space-y-1">
            <span className="font-medium">Set-up secret</span>
            <input
              type="password"
              name="secret"
              required
              autoComplete="off"
              className="field w-full"
            />
          </label>
          <SubmitButton className="button-primary">Open set-up</SubmitButton>
        </ActionForm>
      )}
    </MessagePage>
  );
}
