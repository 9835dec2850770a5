import type { AppDescription } from "@proctor/platform";
import type { ReactNode } from "react";
import { MessagePage } from "../shell/message-page.tsx";

export function AppCreated({ app }: { app: AppDescription }): ReactNode {
  return (
    <MessagePage title="The App is ready">
      <p className="text-muted">
        Install <span className="wrap-anywhere text-ink">{app.name}</span> and choose repositories.
        You will then sign in with GitHub, and see the first run.
      </p>
      <a href={app.installUrl} className="button button-primary">
        Install on GitHub
      </a>
    </MessagePage>
  );
}
