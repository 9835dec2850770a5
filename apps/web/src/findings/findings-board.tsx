import {
  hasRole,
  type Disagreement,
  type FindingKind,
  type FindingList,
  type RepositoryDescription,
} from "@proctor/platform";
import type { ReactNode } from "react";
import { DisagreementList, shownDisagreements } from "../answer-tests/disagreement-list.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { Pager } from "../controls/pager.tsx";
import { RevealOnChange } from "../controls/reveal-on-change.tsx";
import { ViewLink } from "../controls/view-link.tsx";
import { FindingFilters } from "./finding-filters.tsx";
import { FindingRow, FindingRows } from "./finding-row.tsx";
import { findingHref, type FindingsView } from "./findings-view.ts";
import { TriageList } from "./triage-list.tsx";

const NONE = {
  open: "A fault that a run’s tests miss is listed here until it is caught, removed or dismissed.",
  new: "The branch’s last run missed no fault for the first time.",
  back: "A finding is listed here when it returns after it had gone.",
  gone: "Add a test that catches an open finding, and the next run moves it here.",
  dismissed: "Select open findings to dismiss them as equivalent or not worth testing.",
};

const NONE_OF_CHECKS =
  "What blocks a pull request into this branch is listed here. An admin can accept it on the check’s page.";

const NONE_OF_ROOMS =
  "What a newcomer meets in a room is listed here. Start a run on the Rooms tab.";

interface Props {
  repository: RepositoryDescription;
  list: FindingList;
  /** None for a viewer who may not see answers. */
  disagreements: Disagreement[];
  view: FindingsView;
}

export function FindingsBoard({
  repository: { id, role, github },
  list,
  disagreements,
  view,
}: Props): ReactNode {
  const disputed = view.kind === "fault" ? shownDisagreements(disagreements, view) : [];
  const offered: FindingKind[] = ["fault"];
  if (github) offered.push("check");
  if (hasRole(role, "writer")) offered.push("room");
  const rows = list.items.map((finding) => ({
    id: finding.id,
    content: <FindingRow finding={finding} href={findingHref(id, finding.id, view.branch)} />,
  }));
  const rest =
    rows.length === 0 ? (
      disputed.length === 0 && <NoFindings view={view} />
    ) : (
      <Pager
        label="Pages of findings"
        page={list.page}
        pages={list.pages}
        hrefOf={(page) => view.href({ page })}
      />
    );
  return (
    <div className="relative flex flex-col gap-4">
      <RevealOnChange view={String(list.page)} />
      <FindingFilters list={list} view={view} offered={offered} />
      <DisagreementList items={disputed} />
      {hasRole(role, "writer") && view.kind !== "check" ? (
        <TriageList
          key={view.href({})}
          repositoryId={id}
          dismissed={view.state === "dismissed"}
          ofRooms={view.kind === "room"}
          rows={rows}
        >
          {rest}
        </TriageList>
      ) : (
        <div className={rows.length > 0 ? "card" : undefined}>
          {rows.length > 0 && <FindingRows rows={rows} />}
          {rest}
        </div>
      )}
    </div>
  );
}

function NoFindings({ view }: { view: FindingsView }): ReactNode {
  if (!view.search && !view.file && !view.severity) {
    return (
      <EmptyState title={`No finding is ${view.state}`}>
        {{ fault: NONE[view.state], check: NONE_OF_CHECKS, room: NONE_OF_ROOMS }[view.kind]}
      </EmptyState>
    );
  }
  return (
    <EmptyState title="No finding matches">
      <ViewLink
        href={view.href({ search: "", file: "", severity: undefined, page: 1 })}
        className="link"
      >
        Clear the filters
      </ViewLink>
    </EmptyState>
  );
}
