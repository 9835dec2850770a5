"use client";

import type { ReactNode } from "react";
import { MessagePage } from "../shell/message-page.tsx";

export default function ErrorPage({ retry }: { retry: () => void }): ReactNode {
  return (
    <MessagePage title="This page could not be shown">
      <p className="text-muted">
        Proctor may have stopped or lost its database. If trying again does not help, the terminal
        where it was started has the cause.
      </p>
      <button type="button" className="button" onClick={() => retry()}>
        Try again
      </button>
    </MessagePage>
  );
}
