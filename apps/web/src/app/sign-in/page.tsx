import { describeApp } from "@proctor/platform";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { returnPath } from "../../access/return-path.ts";
import { hasLocalSignIn } from "../../access/session.ts";
import { signInAction } from "../../access/sign-in-action.ts";
import { Notice } from "../../controls/notice.tsx";
import { SubmitButton } from "../../controls/submit-button.tsx";
import { SetUpDoor } from "../../setup/set-up-door.tsx";
import { MessagePage } from "../../shell/message-page.tsx";

export const metadata: Metadata = { title: "Sign in" };

const START = <code className="inline-code whitespace-nowrap text-ink">npm start</code>;

interface Props {
  searchParams: Promise<{ error?: unknown; next?: unknown }>;
}

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  const { error, next } = await searchParams;
  const wrongLink = error === "wrong-link" && (
    <Notice title="That link is not the right one.">
      Part of it may be missing, or it belongs to another data folder.
    </Notice>
  );
  if (await describeApp()) {
    return (
      <MessagePage title="Sign in">
        {wrongLink ||
          (error !== undefined && (
            <Notice title="GitHub did not sign you in.">
              It was cancelled, took too long or was started in another browser. Try again.
            </Notice>
          ))}
        <p className="text-muted">You will see the repositories that GitHub lets you read.</p>
        <form action={signInAction}>
          <input type="hidden" name="next" value={returnPath(next)} />
          <SubmitButton className="button-primary">Sign in with GitHub</SubmitButton>
        </form>
        {hasLocalSignIn() && (
          <p className="text-[0.8125rem] text-muted">
            If you run this service, {START} prints a link of your own.
          </p>
        )}
      </MessagePage>
    );
  }
  if (!hasLocalSignIn()) return <SetUpDoor />;
  return (
    <MessagePage title="Sign in with your link">
      {wrongLink}
      <p className="text-muted">
        Look in the terminal where you ran {START}. Each start prints a link that ends like this:
      </p>
      <p className="rounded-lg bg-sunken px-3 py-2 font-mono text-code">/sign-in?secret=…</p>
      <p className="text-muted">
        Open it in this browser. Keep it to yourself: whoever has it can run code on this machine.
      </p>
    </MessagePage>
  );
}
