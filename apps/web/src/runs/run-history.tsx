import type { RepositoryWithRuns } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { FilterSelect } from "../controls/filter-select.tsx";
import { SearchBox } from "../controls/search-box.tsx";
import { ViewLink } from "../controls/view-link.tsx";
import { RunList } from "./run-list.tsx";
import { ORIGINS, OUTCOMES, type RunsView } from "./runs-view.ts";

export function RunHistory(props: { history: RepositoryWithRuns; view: RunsView }): ReactNode {
  const { history, view } = props;
  const { runs, olderRunsBefore } = history;
  const href: RunsView["href"] = (changes) => view.href({ before: undefined, ...changes });
  const branches = [...new Set(["", ...history.branches, view.branch])].map((branch) => ({
    name: branch || "Any branch",
    href: href({ branch }),
    current: branch === view.branch,
  }));
  const kinds = (["score", "check"] as const).map((kind) => ({
    name: kind === "score" ? "Scores" : "Checks",
    href: href({ kind }),
    current: kind === view.kind,
  }));
  const origins = ORIGINS.map(({ origin, name }) => ({
    name,
    href: href({ origin }),
    current: origin === view.origin,
  }));
  const outcomes = OUTCOMES.map(({ outcome, name }) => ({
    name: outcome === "scored" && view.kind === "check" ? "Judged" : name,
    href: href({ outcome }),
    current: outcome === view.outcome,
  }));
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <SearchBox
          label="Search runs"
          placeholder="Commit subject, hash or #pull request"
          search={view.search}
          href={href({ search: "" })}
        />
        {history.github && <FilterSelect label="Kind" options={kinds} />}
        <FilterSelect label="Branch" options={branches} />
        {history.github && <FilterSelect label="Origin" options={origins} />}
        <FilterSelect label="Outcome" options={outcomes} />
      </div>
      {runs.length > 0 ? <RunList runs={runs} className="card" /> : <NoRuns view={view} />}
      <div className="flex justify-center gap-2">
        {view.before !== undefined && (
          <Link href={href({})} prefetch={false} className="button">
            Newest runs
          </Link>
        )}
        {olderRunsBefore !== null && (
          <Link href={href({ before: olderRunsBefore })} prefetch={false} className="button">
            Older runs
          </Link>
        )}
      </div>
    </>
  );
}

function NoRuns({ view }: { view: RunsView }): ReactNode {
  if (view.href({ kind: "score" }) === view.pathname) {
    return (
      <EmptyState title="No runs yet">
        {view.kind === "score" ? "Push to the default branch, or open" : "Open"} a pull request, and
        its run appears here.
      </EmptyState>
    );
  }
  return (
    <EmptyState title="No run matches">
      <ViewLink href={view.pathname} className="link">
        Clear the filters
      </ViewLink>
    </EmptyState>
  );
}
