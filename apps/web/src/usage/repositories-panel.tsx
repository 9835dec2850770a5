import type { RepositoryUsage, Usage } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { FiguresTable } from "../controls/figures-table.tsx";
import { Pager } from "../controls/pager.tsx";
import { Panel } from "../controls/panel.tsx";
import { SearchBox } from "../controls/search-box.tsx";
import { formatCount } from "../wording/quantities.ts";
import { CapForm } from "./cap-form.tsx";
import { formatMinutes } from "./usage-text.ts";
import type { UsageView } from "./usage-view.ts";

const TITLE = "By repository";
const PLACES: Record<RepositoryUsage["place"], string> = {
  public: "Public",
  held: "Private, with a place",
  waiting: "Private: its next run takes a place",
  none: "Private, with no place",
};

export function RepositoriesPanel({ usage, view }: { usage: Usage; view: UsageView }): ReactNode {
  const { items, page, pages } = usage.repositories;
  const isAdmin = usage.role === "admin";
  return (
    <Panel title={TITLE} aside="A cap is in minutes a month">
      {(pages > 1 || view.search) && (
        <div className="flex px-4 pb-3">
          <SearchBox
            label="Find a repository"
            placeholder="Find a repository"
            search={view.search}
            href={view.pathname}
          />
        </div>
      )}
      <FiguresTable label={TITLE} headings={["Repository", "Minutes", "Cap"]}>
        {items.map(({ id, name, seconds, minutesCap, place }) => (
          <tr key={id}>
            <th scope="row" className="wrap-anywhere">
              <Link href={`/repositories/${id}`} prefetch={false} className="link">
                {name}
              </Link>
              <span className={`block text-xs ${place === "none" ? "text-trouble" : "text-muted"}`}>
                {PLACES[place]}
              </span>
            </th>
            <td>{formatMinutes(seconds)}</td>
            <td>
              {isAdmin ? (
                <CapForm organizationId={usage.organization.id} {...{ id, name, minutesCap }} />
              ) : (
                formatCap(minutesCap)
              )}
            </td>
          </tr>
        ))}
        {usage.otherSeconds > 0 && page === pages && !view.search && (
          <tr>
            <th scope="row" className="text-muted">
              {isAdmin ? "Removed repositories" : "Other and removed repositories"}
            </th>
            <td>{formatMinutes(usage.otherSeconds)}</td>
            <td />
          </tr>
        )}
      </FiguresTable>
      {items.length === 0 && (
        <p className="border-t px-4 py-6 text-center text-muted">
          {view.search ? "No repository has that name." : "No repositories yet."}
        </p>
      )}
      <Pager
        label="Pages of repositories"
        page={page}
        pages={pages}
        hrefOf={(to) => view.href({ page: to })}
      />
    </Panel>
  );
}

function formatCap(minutes: number | null): string {
  return minutes === null ? "None" : formatCount(minutes);
}
