import type { TokenList } from "@proctor/platform";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { Moment } from "../wording/moment.tsx";
import { revokeTokenAction } from "./actions.ts";
import { TokenForm } from "./token-form.tsx";

export function TokensBoard(props: { organizationId: string; list: TokenList }): ReactNode {
  const { organizationId, list } = props;
  const { tokens, repositories } = list;
  const reachOf = (repositoryId: string | null): string =>
    repositoryId === null
      ? "All repositories"
      : (repositories.find(({ id }) => id === repositoryId)?.name ?? "A repository out of reach");
  const reference = (
    <a href="/api/v1/openapi.json" className="link">
      OpenAPI document
    </a>
  );
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[26rem_minmax(0,1fr)]">
      <Panel title="New token">
        <TokenForm organizationId={organizationId} repositories={repositories} />
      </Panel>
      <Panel title="Existing tokens" aside={reference}>
        {tokens.length === 0 ? (
          <p className="border-t p-4 text-muted">
            None yet. Make one, and paste it into <code className="inline-code">proctor login</code>
            .
          </p>
        ) : (
          <ul aria-label="Tokens" className="divide-y border-t">
            {tokens.map(({ id, name, owner, scopes, repositoryId, usedAt, expiresAt }) => (
              <li key={id} className="flex items-center gap-3 px-4 py-2.5">
                <div className="min-w-0 flex-1">
                  <div className="flex flex-wrap items-center gap-1.5">
                    <span className="mr-1 font-medium wrap-anywhere">{name}</span>
                    {scopes.map((scope) => (
                      <span key={scope} className="tag text-muted">
                        {scope}
                      </span>
                    ))}
                  </div>
                  <div className="mt-1 flex flex-wrap gap-x-3.5 text-xs wrap-anywhere text-muted">
                    {owner && <span>Acts as {owner}</span>}
                    <span>{reachOf(repositoryId)}</span>
                    <span>
                      {usedAt ? (
                        <>
                          Used <Moment at={usedAt} />
                        </>
                      ) : (
                        "Never used"
                      )}
                    </span>
                    <span>{describeEnd(expiresAt)}</span>
                  </div>
                </div>
                <ActionForm action={revokeTokenAction} fields={{ organizationId, tokenId: id }}>
                  <SubmitButton aria-label={`Revoke ${name}`}>Revoke</SubmitButton>
                </ActionForm>
              </li>
            ))}
          </ul>
        )}
      </Panel>
    </div>
  );
}

function describeEnd(expiresAt: Date | null): string {
  if (!expiresAt) return "Never expires";
  return `${expiresAt > new Date() ? "Expires" : "Expired"} ${expiresAt.toISOString().slice(0, 10)}`;
}
