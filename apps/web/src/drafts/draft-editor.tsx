"use client";

import { GitPullRequest, Play } from "lucide-react";
import { type ReactNode, useActionState, useState } from "react";
import { CopyButton } from "../controls/copy-button.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { proposeDraftAction, tryDraftAction } from "./actions.ts";

interface Props {
  repositoryId: string;
  draft: string;
  /** The committed file, or a start for one. */
  original: string;
  onGitHub: boolean;
}

const LEAST_LINES = 16;

export function DraftEditor({ repositoryId, draft, original, onGitHub }: Props): ReactNode {
  const [text, setText] = useState(draft);
  const [outcome, submit] = useActionState(
    (previous: unknown, form: FormData) =>
      (form.has("propose") ? proposeDraftAction : tryDraftAction)(previous, form),
    undefined,
  );
  const lines = Math.max(LEAST_LINES, text.split("\n").length + 1);
  return (
    <form action={submit} className="space-y-3 border-t p-4">
      <input type="hidden" name="repositoryId" value={repositoryId} />
      <div className="flex rounded-lg border font-mono text-code leading-5">
        <pre
          aria-hidden
          className="rounded-l-lg bg-sunken px-2 py-2 text-right text-muted select-none"
        >
          {Array.from({ length: lines }, (_, index) => index + 1).join("\n")}
        </pre>
        <textarea
          name="draft"
          aria-label="Draft proctor.yaml"
          value={text}
          onChange={(event) => setText(event.target.value)}
          rows={lines}
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          className="min-w-0 flex-1 resize-none overflow-y-hidden rounded-r-lg px-3 py-2"
        />
      </div>
      <p role="alert" className="wrap-anywhere whitespace-pre-line text-trouble empty:hidden">
        {outcome && "refusal" in outcome && outcome.refusal}
      </p>
      <div className="flex flex-wrap items-center gap-2">
        <SubmitButton icon={<Play />} className="button-primary">
          Try it
        </SubmitButton>
        {onGitHub && (
          <SubmitButton icon={<GitPullRequest />} name="propose" value="yes">
            Open a pull request
          </SubmitButton>
        )}
        <CopyButton text={text} className="button">
          Copy
        </CopyButton>
        {text !== original && (
          <button type="button" onClick={() => setText(original)} className="button button-quiet">
            Start again
          </button>
        )}
      </div>
      <p role="status" className="empty:hidden">
        {outcome && "url" in outcome && (
          <a href={outcome.url} className="link">
            See the pull request on GitHub
          </a>
        )}
      </p>
    </form>
  );
}
