import type { AuditEvent, AuditLog } from "@proctor/platform";
import type { ReactNode } from "react";
import { z } from "zod";
import { FilterSelect } from "../controls/filter-select.tsx";
import { Pager } from "../controls/pager.tsx";
import { Panel } from "../controls/panel.tsx";
import { SearchBox } from "../controls/search-box.tsx";
import { pageFilter, textFilter, urlView, type UrlView } from "../controls/url-view.ts";
import { Moment } from "../wording/moment.tsx";
import { countOf } from "../wording/quantities.ts";

const filters = z.object({ action: textFilter, search: textFilter, page: pageFilter });
type AuditView = UrlView<z.infer<typeof filters>>;

/** A dismissal names up to 500 findings. The export has them all. */
const SHOWN_LENGTH = 700;

export function auditView(organizationId: string, searchParams: unknown): AuditView {
  return urlView(filters, `/organizations/${organizationId}/settings`, searchParams);
}

export function AuditPanel({ log, view }: { log: AuditLog; view: AuditView }): ReactNode {
  const { items, page, pages, total } = log.events;
  const options = [...new Set(["", ...log.actions, view.action])].map((action) => ({
    name: action ? inWords(action) : "Any action",
    href: view.href({ action, page: 1 }),
    current: action === view.action,
  }));
  return (
    <Panel title="Audit log" aside={countOf(total, "event")}>
      <div className="flex flex-wrap gap-2 px-4 pb-3">
        <SearchBox
          label="Search the audit log"
          placeholder="A person, a repository or a word"
          search={view.search}
          href={view.href({ search: "", page: 1 })}
        />
        <FilterSelect label="Action" options={options} />
      </div>
      {items.length > 0 ? (
        <ul aria-label="Events" className="divide-y border-t">
          {items.map((event) => (
            <EventRow key={event.id} event={event} />
          ))}
        </ul>
      ) : (
        <p className="border-t px-4 py-12 text-center text-muted">
          {log.actions.length > 0
            ? "No event matches. Try fewer words, or any action."
            : "Nothing yet. Changes to settings, variables, shares and findings will be listed here."}
        </p>
      )}
      <Pager
        label="Pages of the audit log"
        page={page}
        pages={pages}
        hrefOf={(to) => view.href({ page: to })}
      />
    </Panel>
  );
}

function EventRow({ event }: { event: AuditEvent }): ReactNode {
  const subject = event.subject ?? "In a repository that the App no longer has";
  return (
    <li className="px-4 py-2.5 wrap-anywhere">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <span className="font-medium">{inWords(event.action)}</span>
        <span className="text-xs text-muted">
          {event.actor}, <Moment at={event.createdAt} />
        </span>
      </div>
      <p className="text-[0.8125rem] text-muted">
        {subject.length > SHOWN_LENGTH ? `${subject.slice(0, SHOWN_LENGTH)}…` : subject}
      </p>
    </li>
  );
}

/** `badge_token.replaced` is "Badge token replaced". */
function inWords(action: string): string {
  return action.charAt(0).toUpperCase() + action.slice(1).replaceAll(/[._]/g, " ");
}
