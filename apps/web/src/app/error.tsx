"use client";

import type { ReactNode } from "react";
import { isRefusal } from "../limits/refusals.ts";
import { MessagePage } from "../shell/message-page.tsx";

export default function ErrorPage({
  error,
  retry,
}: {
  error: Error;
  retry: () => void;
}): ReactNode {
  const refused = isRefusal(error);
  return (
    <MessagePage title={refused ? "Nothing was changed" : "This page could not be shown"}>
      <p className="text-muted">
        {refused
          ? error.message
          : "Proctor may have stopped or lost its database. If trying again does not help, the terminal where it was started has the cause."}
      </p>
      <button type="button" className="button" onClick={() => retry()}>
        Try again
      </button>
    </MessagePage>
  );
}
