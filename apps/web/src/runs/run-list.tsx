import type { RepositoryWithRuns } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Moment } from "../wording/moment.tsx";
import { CommitLine } from "./commit-line.tsx";
import { RunOutcome } from "./run-outcome.tsx";

interface Props {
  repository: RepositoryWithRuns;
  fromNewest: boolean;
}

export function RunList({ repository, fromNewest }: Props): ReactNode {
  const { id, runs, olderRunsBefore } = repository;
  return (
    <>
      <ul aria-label="Runs" className="card divide-y overflow-hidden empty:hidden">
        {runs.map((run) => (
          <li key={run.id} className="list-row">
            <div className="min-w-0">
              <Link href={`/runs/${run.id}`} prefetch={false} className="list-row-link">
                Run {run.number}
              </Link>
              <div className="mt-0.5 flex flex-wrap gap-x-3.5 text-xs text-muted">
                {run.commit && <CommitLine commit={run.commit} />}
                <Moment at={run.finishedAt ?? run.createdAt} />
              </div>
            </div>
            <RunOutcome run={run} />
          </li>
        ))}
      </ul>
      <div className="flex justify-center gap-2">
        {!fromNewest && (
          <Link href={`/repositories/${id}`} className="button">
            Newest runs
          </Link>
        )}
        {olderRunsBefore !== null && (
          <Link href={`/repositories/${id}?before=${olderRunsBefore}`} className="button">
            Older runs
          </Link>
        )}
      </div>
    </>
  );
}
