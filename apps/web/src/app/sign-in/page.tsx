import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Notice } from "../../controls/notice.tsx";
import { MessagePage } from "../../shell/message-page.tsx";

export const metadata: Metadata = { title: "Sign in" };

interface Props {
  searchParams: Promise<{ error?: string }>;
}

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  const { error } = await searchParams;
  return (
    <MessagePage title="Sign in with your link">
      {error === "wrong-link" && (
        <Notice title="That link is not the right one.">
          Part of it may be missing, or it belongs to another data folder.
        </Notice>
      )}
      <p className="text-muted">
        Look in the terminal where you ran{" "}
        <code className="inline-code whitespace-nowrap text-ink">npm start</code>. Each start prints
        a link that ends like this:
      </p>
      <p className="rounded-lg bg-sunken px-3 py-2 font-mono text-code">/sign-in?secret=…</p>
      <p className="text-muted">
        Open it in this browser. Keep it to yourself: whoever has it can run code on this machine.
      </p>
    </MessagePage>
  );
}
