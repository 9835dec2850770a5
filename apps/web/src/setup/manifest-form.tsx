import type { AppForm } from "@proctor/platform";
import type { ReactNode } from "react";
import { Notice } from "../controls/notice.tsx";
import { MessagePage } from "../shell/message-page.tsx";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function ManifestForm({ form }: { form: AppForm }): ReactNode {
  const isLocal = (url: string): boolean => LOOPBACK.test(new URL(url).hostname);
  return (
    <MessagePage title="Create it on GitHub">
      {isLocal(form.serviceUrl) && !isLocal(form.action) && (
        <Notice title="GitHub cannot reach this address, and will refuse it.">
          Put a tunnel or a reverse proxy in front of Proctor, set{" "}
          <code className="inline-code">PROCTOR_URL</code> to its address, and start again.
        </Notice>
      )}
      <p className="text-muted">
        GitHub will ask for a name, then send the App’s keys to{" "}
        <span className="wrap-anywhere text-ink">{form.serviceUrl}</span>, where they are stored
        encrypted. The App asks to write checks, contents, issues and pull requests, and to read
        merge queues.
      </p>
      <form action={form.action} method="post">
        <input type="hidden" name="manifest" value={form.manifest} />
        <button type="submit" className="button button-primary">
          Go to GitHub
        </button>
      </form>
    </MessagePage>
  );
}
