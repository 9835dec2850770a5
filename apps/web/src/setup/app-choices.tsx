import type { ReactNode } from "react";
import { Notice } from "../controls/notice.tsx";
import { CheckBox } from "../controls/check-box.tsx";
import { MessagePage } from "../shell/message-page.tsx";

interface Props {
  organization: string;
  isPublic: boolean;
  refused: boolean;
}

export function AppChoices({ organization, isPublic, refused }: Props): ReactNode {
  return (
    <MessagePage title="Set up the GitHub App">
      <p className="text-muted">
        With an App, your team signs in with GitHub, and each pull request gets a check.
      </p>
      {refused && (
        <Notice title="That is not an organization’s name.">
          Give only the name, as it stands in the address of its page on GitHub.
        </Notice>
      )}
      <form action="/setup" className="space-y-3">
        <input type="hidden" name="step" value="review" />
        <label className="block space-y-1">
          <span className="font-medium">Organization that will own it</span>
          <input
            name="organization"
            defaultValue={organization}
            placeholder="Leave empty for your own account"
            autoCapitalize="none"
            spellCheck={false}
            className="field w-full"
          />
        </label>
        <CheckBox name="anyone" defaultChecked={isPublic}>
          Let any account install it
          <span className="block text-[0.8125rem] text-muted">
            Otherwise only its owner’s members can sign in, and no outside collaborator. But whoever
            installs it can run their code on this service’s workers.
          </span>
        </CheckBox>
        <button type="submit" className="button button-primary">
          Continue
        </button>
      </form>
    </MessagePage>
  );
}
