import { formatScore } from "@proctor/core";
import type { RepositorySummary } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Sparkline } from "../charts/sparkline.tsx";
import { RunOutcome } from "../runs/run-outcome.tsx";
import { isUnderWay } from "../runs/run-state.ts";
import { Moment } from "../wording/moment.tsx";
import { countOf } from "../wording/quantities.ts";
import { RepositorySource } from "./repository-source.tsx";

export function isAnyUnderWay(repositories: RepositorySummary[]): boolean {
  return repositories.some(({ latestRun }) => latestRun && isUnderWay(latestRun));
}

export function RepositoryList({ repositories }: { repositories: RepositorySummary[] }): ReactNode {
  return (
    <ul aria-label="Repositories" className="card divide-y overflow-hidden">
      {repositories.map((repository) => (
        <RepositoryRow key={repository.id} repository={repository} />
      ))}
    </ul>
  );
}

function RepositoryRow({ repository }: { repository: RepositorySummary }): ReactNode {
  const { id, name, github, latestRun, latestScoredRun, recentScores, openFindings } = repository;
  const earlierScore = latestScoredRun?.id === latestRun?.id ? null : latestScoredRun?.tally?.score;
  const trends = { name: "Trends", href: `/repositories/${id}` };
  const run = latestRun ? { name: "Latest run", href: `/runs/${latestRun.id}` } : trends;
  // A local repository is scored only when asked, so its row opens the run that was asked for.
  const [main, other] = github ? [trends, run] : [run, trends];
  return (
    <li className="list-row">
      <div className="flex min-w-0 items-center justify-between gap-4">
        <div className="min-w-0">
          <Link href={main.href} prefetch={false} className="list-row-link">
            {name}
          </Link>
          <div className="mt-0.5 flex flex-wrap gap-x-3.5 text-xs text-muted">
            <RepositorySource repository={repository} />
            {latestScoredRun && <span>{countOf(openFindings, "open finding")}</span>}
          </div>
        </div>
        <Sparkline scores={recentScores} />
      </div>
      {latestRun ? (
        <div>
          <RunOutcome run={latestRun} />
          <p className="mt-0.5 flex justify-between gap-3 text-xs text-muted">
            <span>
              <Moment at={latestRun.finishedAt ?? latestRun.createdAt} />
              {typeof earlierScore === "number" && ` · last scored ${formatScore(earlierScore)}`}
            </span>
            <Link
              href={other.href}
              prefetch={false}
              aria-label={`${other.name} of ${name}`}
              className="relative -my-1 py-1 hover:text-ink hover:underline"
            >
              {other.name}
            </Link>
          </p>
        </div>
      ) : (
        <p className="text-muted">Not scored yet</p>
      )}
    </li>
  );
}
