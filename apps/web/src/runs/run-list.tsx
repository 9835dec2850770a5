import type { Run } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Panel } from "../controls/panel.tsx";
import { Moment } from "../wording/moment.tsx";
import { CommitLine } from "./commit-line.tsx";
import { RunOrigin } from "./run-origin.tsx";
import { RunOutcome } from "./run-outcome.tsx";

export function RunList({ runs, className }: { runs: Run[]; className: string }): ReactNode {
  return (
    <ul aria-label="Runs" className={`divide-y overflow-hidden ${className}`}>
      {runs.map((run) => (
        <li key={run.id} className="list-row">
          <div className="min-w-0">
            <div className="flex flex-wrap items-center gap-x-2.5">
              <Link href={`/runs/${run.id}`} prefetch={false} className="list-row-link">
                {run.kind === "check" ? "Check run" : "Run"} {run.number}
              </Link>
              <RunOrigin run={run} />
            </div>
            <div className="mt-0.5 flex flex-wrap gap-x-3.5 text-xs text-muted">
              {run.commit ? <CommitLine commit={run.commit} /> : run.branch}
              <Moment at={run.finishedAt ?? run.createdAt} />
            </div>
          </div>
          <RunOutcome run={run} />
        </li>
      ))}
    </ul>
  );
}

export function LatestRuns({ runs, allHref }: { runs: Run[]; allHref: string }): ReactNode {
  if (runs.length === 0) return null;
  const all = (
    <Link href={allHref} prefetch={false} className="link">
      Whole history
    </Link>
  );
  return (
    <Panel title="Latest runs" aside={all}>
      <RunList runs={runs} className="rounded-b-xl border-t" />
    </Panel>
  );
}
