import { isInSeries, type Run, type RunContext } from "@proctor/platform";
import { GitMerge, GitPullRequest, Upload } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { compareHref } from "../compare/compare-view.ts";
import { STATE_NAMES } from "../findings/finding-names.ts";
import { trendsView } from "../trends/trends-view.ts";
import { formatCount } from "../wording/quantities.ts";

interface Props {
  run: Run;
  context: RunContext;
}

const COUNTED = ["new", "back", "still", "gone"] as const;

/** The pull request or merge group that a run is of. */
export function ChangeLine({ run, context }: Props): ReactNode {
  const { origin, pullRequest } = run;
  if (origin === "branch") return null;
  if (origin === "upload") {
    return (
      <span className="flex min-w-0 items-center gap-1.5">
        <Upload className="size-3.5" /> {run.commit ? "Scored elsewhere" : run.branch}
        <Link
          href={trendsView(run.repositoryId, {}).href({ branch: run.branch ?? "" })}
          prefetch={false}
          className="link"
        >
          History
        </Link>
      </span>
    );
  }
  if (origin === "trial")
    return <span>A trial of a draft proctor.yaml, which changes no finding</span>;
  const Icon = origin === "merge_group" ? GitMerge : GitPullRequest;
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <Icon className="size-3.5" />
      <span className="min-w-0 wrap-anywhere">
        {origin === "merge_group" && "Merge queue "}
        {pullRequest && (
          <a href={pullRequest.url} className="link">
            #{pullRequest.number} {context.pullRequestTitle}
          </a>
        )}
        {context.baseBranch && ` into ${context.baseBranch}`}
      </span>
    </span>
  );
}

/** What the run did to the findings. */
export function RunFindingCounts({ run, context: { counts, base } }: Props): ReactNode {
  if (!counts) return null;
  return (
    <section
      aria-label="Findings"
      className="card flex flex-wrap items-center gap-x-6 gap-y-1.5 px-4 py-2.5 sm:px-5"
    >
      <h2 className="font-semibold">Findings</h2>
      <ul className="flex flex-wrap gap-x-5 gap-y-1 text-muted">
        {COUNTED.map((state) => (
          <li key={state}>
            <span className="font-semibold text-ink tabular-nums">
              {formatCount(counts[state])}
            </span>{" "}
            {STATE_NAMES[state].toLowerCase()}
          </li>
        ))}
        {counts.dismissed > 0 && (
          <li>{formatCount(counts.dismissed)} of the open ones dismissed</li>
        )}
      </ul>
      <p className="text-[0.8125rem] text-muted lg:ml-auto">
        {!isInSeries(run) && "The score is of the change alone. "}
        {base ? (
          <Link
            href={compareHref(run.repositoryId, { base: base.number, head: run.number })}
            prefetch={false}
            className="link whitespace-nowrap"
          >
            Compare with run {base.number}
          </Link>
        ) : (
          "There is no earlier run to compare with."
        )}
      </p>
    </section>
  );
}
