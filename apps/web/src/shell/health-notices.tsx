import type { ServiceHealth } from "@proctor/platform";
import type { ReactNode } from "react";
import { Notice } from "../controls/notice.tsx";

const START = <code className="inline-code">npm start</code>;
const OPT_IN = <code className="inline-code">PROCTOR_ALLOW_UNSANDBOXED=1</code>;

/** For those who do not run the service, and are told nothing of its machine. */
export function DelayNotice({ health }: { health: ServiceHealth }): ReactNode {
  if (health.queue && health.worker && health.sandbox?.status !== "unavailable") return null;
  return (
    <Notice title="Nothing can be scored at the moment.">
      If this lasts, tell whoever runs this Proctor.
    </Notice>
  );
}

export function HealthNotices({ health }: { health: ServiceHealth }): ReactNode {
  const { queue, worker, sandbox } = health;
  if (!queue || !worker) {
    return (
      <Notice title={queue ? "No worker is running." : "The queue cannot be reached."}>
        Runs wait until it is back. Look for the cause in the terminal, then run {START} again.
      </Notice>
    );
  }
  if (sandbox?.status === "unavailable") {
    return (
      <Notice title="No sandbox is available, so nothing can be scored.">
        {sandbox.reason} To run repositories that you trust without one, start Proctor with {OPT_IN}
        .
      </Notice>
    );
  }
  if (sandbox?.status === "unsandboxed") {
    return (
      <Notice title="Runs are not sandboxed.">
        {sandbox.reason} Since {OPT_IN} is set, a repository’s install scripts and tests can reach
        your files and your network. Add only code that you trust.
      </Notice>
    );
  }
  return null;
}
