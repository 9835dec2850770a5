import { formatScore } from "@proctor/core";
import type { RepositorySummary } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { RunOutcome } from "../runs/run-outcome.tsx";
import { Moment } from "../wording/moment.tsx";
import { RepositorySource } from "./repository-source.tsx";

export function RepositoryList({ repositories }: { repositories: RepositorySummary[] }): ReactNode {
  if (repositories.length === 0) {
    return (
      <div className="card border-dashed px-6 py-16 text-center">
        <h2 className="font-semibold">No repositories yet</h2>
        <p className="mt-1 text-muted">
          Add a Python, JavaScript or TypeScript project that has tests.
        </p>
      </div>
    );
  }
  return (
    <ul aria-label="Repositories" className="card divide-y overflow-hidden">
      {repositories.map((repository) => (
        <RepositoryRow key={repository.id} repository={repository} />
      ))}
    </ul>
  );
}

function RepositoryRow({ repository }: { repository: RepositorySummary }): ReactNode {
  const { id, name, source, latestRun, latestScoredRun } = repository;
  const earlierScore = latestScoredRun?.id === latestRun?.id ? null : latestScoredRun?.tally?.score;
  return (
    <li className="list-row">
      <div className="min-w-0">
        <Link
          href={latestRun ? `/runs/${latestRun.id}` : `/repositories/${id}`}
          prefetch={false}
          className="list-row-link"
        >
          {name}
        </Link>
        <div className="mt-0.5 text-xs text-muted">
          <RepositorySource source={source} />
        </div>
      </div>
      {latestRun && (
        <div>
          <RunOutcome run={latestRun} />
          <p className="mt-0.5 flex justify-between gap-3 text-xs text-muted">
            <span>
              <Moment at={latestRun.finishedAt ?? latestRun.createdAt} />
              {typeof earlierScore === "number" && ` · last scored ${formatScore(earlierScore)}`}
            </span>
            <Link
              href={`/repositories/${id}`}
              prefetch={false}
              aria-label={`All runs of ${name}`}
              className="relative -my-1 py-1 hover:text-ink hover:underline"
            >
              All runs
            </Link>
          </p>
        </div>
      )}
    </li>
  );
}
