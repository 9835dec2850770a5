import type { Trends } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Panel } from "../controls/panel.tsx";
import { findingHref } from "../findings/findings-view.ts";
import { Sentence } from "../wording/sentence.tsx";

interface Props {
  shortlist: Trends["shortlist"];
  repositoryId: string;
  branch: string;
}

export function FixFirst({ shortlist, repositoryId, branch }: Props): ReactNode {
  if (shortlist.length === 0) return null;
  return (
    <Panel
      title="Fix these first"
      aside="Ranked by kind of fault, public code and how often the file changes"
    >
      <ol className="grid border-t p-2 lg:grid-flow-col lg:grid-cols-2 lg:grid-rows-[repeat(5,auto)] max-lg:grid-cols-1">
        {shortlist.map(({ id, path, line, enclosing, description, reasons }, index) => (
          <li key={id} className="min-w-0">
            <Link
              href={findingHref(repositoryId, id, branch)}
              prefetch={false}
              className="flex h-full gap-3 rounded-lg px-2 py-2 hover:bg-sunken"
            >
              <span
                aria-hidden
                className="w-5 shrink-0 text-right font-semibold text-muted tabular-nums"
              >
                {index + 1}
              </span>
              <span className="min-w-0">
                <span className="line-clamp-2 wrap-anywhere">
                  <Sentence text={description} />
                </span>
                <span className="mt-0.5 block truncate font-mono text-xs text-muted">
                  {path}:{line}
                  {enclosing && ` in ${enclosing}`}
                </span>
                <span className="mt-0.5 block text-xs text-muted">{reasons.join(" · ")}</span>
              </span>
            </Link>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
