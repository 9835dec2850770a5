import { serviceUrl, type Repository } from "@proctor/platform";
import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { CopyButton } from "../controls/copy-button.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { replaceBadgeTokenAction } from "./actions.ts";

export function BadgeSettings(props: { repository: Repository; token: string | null }): ReactNode {
  const { repository, token } = props;
  const isPublic = repository.github?.isPublic ?? false;
  const page = `/repositories/${repository.id}`;
  const image = isPublic ? `${page}/badge.svg` : `${page}/badge.svg?token=${token}`;
  const markdown = `[![Proctor score](${serviceUrl()}${image})](${serviceUrl()}${page})`;
  return (
    <Panel title="README badge" aside="The default branch’s score">
      <div className="space-y-3 border-t p-4">
        {(isPublic || token) && (
          <>
            <img src={image} alt="The badge as it looks now" height={20} className="h-5" />
            <div className="flex gap-2">
              <input
                readOnly
                aria-label="Badge Markdown"
                value={markdown}
                className="field flex-1 font-mono text-code"
              />
              <CopyButton text={markdown} className="button">
                Copy
              </CopyButton>
            </div>
          </>
        )}
        {!isPublic && (
          <ActionForm
            action={replaceBadgeTokenAction}
            fields={{ repositoryId: repository.id }}
            className="space-y-3"
          >
            <p className="text-xs text-muted">
              This repository is not public, so its badge needs a token, which opens the score and
              nothing else. {token && "Replacing it breaks every badge that has the old one."}
            </p>
            <SubmitButton icon={<KeyRound />}>
              {token ? "Replace token" : "Create token"}
            </SubmitButton>
          </ActionForm>
        )}
      </div>
    </Panel>
  );
}
