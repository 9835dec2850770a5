import { ROOM_SEVERITIES } from "@proctor/core";
import type { FindingKind, FindingList } from "@proctor/platform";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { FilterSelect } from "../controls/filter-select.tsx";
import { SearchBox } from "../controls/search-box.tsx";
import { Segments } from "../controls/segments.tsx";
import { ViewLink } from "../controls/view-link.tsx";
import { BranchSelect } from "../repositories/branch-select.tsx";
import { ExportLinks } from "./export/export-links.tsx";
import { KIND_NAMES, SEVERITIES, SEVERITY_NAMES, STATE_NAMES } from "./finding-names.ts";
import { SORTS, STATE_FILTERS, type FindingsView } from "./findings-view.ts";

const SORT_NAMES = { severity: "Most severe first", newest: "Newest first", file: "By file" };

export function FindingFilters({
  list,
  view,
  offered,
}: {
  list: FindingList;
  view: FindingsView;
  offered: FindingKind[];
}): ReactNode {
  const href: FindingsView["href"] = (changes) => view.href({ page: 1, ...changes });
  const states = STATE_FILTERS.map((state) => ({
    name: state === "open" ? "Open" : STATE_NAMES[state],
    count: list.counts[state],
    href: href({ state }),
    current: state === view.state,
  }));
  const kinds = offered.map((kind) => ({
    name: KIND_NAMES[kind],
    href: href({ kind, ...(view.severity === "critical" && { severity: undefined }) }),
    current: kind === view.kind,
  }));
  const severities = [undefined, ...(view.kind === "room" ? ROOM_SEVERITIES : SEVERITIES)].map(
    (severity) => ({
      name: severity ? SEVERITY_NAMES[severity] : "Any severity",
      href: href({ severity }),
      current: severity === view.severity,
    }),
  );
  const sorts = SORTS.map((sort) => ({
    name: SORT_NAMES[sort],
    href: href({ sort }),
    current: sort === view.sort,
  }));
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap gap-2">
        <SearchBox
          label="Search findings"
          placeholder="Code, file or id"
          search={view.search}
          href={href({ search: "" })}
        />
        {view.kind !== "room" && (
          <BranchSelect
            branch={list.branch}
            branches={list.branches}
            hrefOf={(branch) => href({ branch })}
          />
        )}
        {kinds.length > 1 && <FilterSelect label="Kind" options={kinds} />}
        <FilterSelect label="Severity" options={severities} />
        <FilterSelect label="Order" options={sorts} />
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <Segments label="State" segments={states} />
        {view.file && (
          <ViewLink
            href={href({ file: "" })}
            className="tag min-w-0 bg-surface py-0.5 hover:bg-sunken"
          >
            <span className="sr-only">Stop filtering by</span>{" "}
            <span className="truncate">{view.file}</span> <X className="size-3" />
          </ViewLink>
        )}
        {list.total > 0 && <ExportLinks view={view} />}
      </div>
    </div>
  );
}
