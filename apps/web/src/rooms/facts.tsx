import { Fragment, type ReactNode } from "react";

/** Names beside their values. One with no value is left out. */
export function Facts({ facts }: { facts: Record<string, string | undefined> }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere whitespace-pre-line">{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
