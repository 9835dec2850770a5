import type { SharedRun } from "@proctor/platform";
import type { ReactNode } from "react";
import { Logo } from "../shell/logo.tsx";
import { Moment } from "../wording/moment.tsx";

export function SharedHeader({ shared }: { shared: SharedRun }): ReactNode {
  return (
    <>
      <Logo />
      <p className="text-right text-xs text-muted">
        {shared.includeSource ? "Shared with you" : "Shared without source code"}
        {shared.expiresAt && (
          <>
            {" · expires "}
            <Moment at={shared.expiresAt} />
          </>
        )}
      </p>
    </>
  );
}
