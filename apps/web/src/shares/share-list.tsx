import type { Share } from "@proctor/platform";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { CopyButton } from "../controls/copy-button.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { Moment } from "../wording/moment.tsx";
import { revokeShareAction } from "./actions.ts";

export function ShareList({ shares }: { shares: Share[] }): ReactNode {
  const live = shares.filter(({ state }) => state === "live");
  const ended = shares.filter(({ state }) => state !== "live");
  if (shares.length === 0) return null;
  return (
    <ul aria-label="Links" aria-live="polite" className="space-y-3">
      {live.map((share, index) => (
        <LiveLink key={share.id} share={share} newest={index === 0} />
      ))}
      {live.length > 0 && isLocalhost() && (
        <li className="text-xs text-muted">
          Proctor listens on this machine only. From another, a link needs a tunnel to its port.
        </li>
      )}
      {ended.map(({ id, includeSource, revokedAt, expiresAt, createdAt }) => (
        <li key={id} className="text-xs text-muted">
          A link {includeSource ? "with" : "without"} source {revokedAt ? "was revoked" : "expired"}{" "}
          <Moment at={revokedAt ?? expiresAt ?? createdAt} />.
        </li>
      ))}
    </ul>
  );
}

function isLocalhost(): boolean {
  return URL.parse(process.env.PROCTOR_URL ?? "")?.hostname === "localhost";
}

function LiveLink({ share, newest }: { share: Share; newest: boolean }): ReactNode {
  const url = new URL(`/share/${share.token}`, process.env.PROCTOR_URL).href;
  return (
    <li>
      <div className="flex gap-2">
        <input
          readOnly
          aria-label="Share link"
          value={url}
          className="field flex-1 truncate font-mono text-code"
        />
        <CopyButton text={url} className={newest ? "button button-primary" : "button"}>
          Copy link
        </CopyButton>
      </div>
      <div className="mt-1 flex items-center justify-between gap-2 text-xs text-muted">
        <p>
          <strong className="font-medium text-ink">
            {share.includeSource ? "With source code" : "Without source code"}
          </strong>
          {share.expiresAt ? " · expires " : " · never expires"}
          {share.expiresAt && <Moment at={share.expiresAt} />}
        </p>
        <ActionForm action={revokeShareAction} fields={{ shareId: share.id }}>
          <SubmitButton className="button-quiet -mr-2 h-6 text-xs">Revoke</SubmitButton>
        </ActionForm>
      </div>
    </li>
  );
}
