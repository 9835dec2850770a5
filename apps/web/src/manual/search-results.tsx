import Link from "next/link";
import type { ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { PageHeading } from "../shell/page-heading.tsx";
import { countOf } from "../wording/quantities.ts";
import type { Match } from "./search-manual.ts";

const MOST_SHOWN = 30;

export function SearchResults({
  search,
  matches,
}: {
  search: string;
  matches: Match[];
}): ReactNode {
  return (
    <div className="flex max-w-3xl flex-col gap-4">
      <PageHeading title={`Search for “${search}”`}>
        {countOf(matches.length, "section")}
        {matches.length > MOST_SHOWN && `, of which these are the first ${MOST_SHOWN}`}
      </PageHeading>
      {matches.length === 0 ? (
        <EmptyState title="No section has all of those words">
          Try fewer, or shorter ones.
        </EmptyState>
      ) : (
        <ul aria-label="Results" className="card divide-y overflow-hidden">
          {matches.slice(0, MOST_SHOWN).map(({ href, page, heading, excerpt }) => (
            <li key={href} className="relative px-4 py-3 hover:bg-sunken/60">
              <Link href={href} prefetch={false} className="list-row-link">
                {heading ? `${page} › ${heading}` : page}
              </Link>
              <p className="mt-0.5 text-[0.8125rem] wrap-anywhere text-muted">{excerpt}</p>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
