import type { ReactNode } from "react";
import { MessagePage } from "../../shell/message-page.tsx";

/** One page for every cause, so that it does not tell whether a link ever existed. */
export default function ShareNotFound(): ReactNode {
  return (
    <MessagePage title="This link does not work" isDeadEnd>
      <p className="text-muted">
        It may have expired or been revoked, or part of it may be missing. Ask whoever sent it for a
        new one.
      </p>
    </MessagePage>
  );
}
