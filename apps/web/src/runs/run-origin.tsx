import { isInSeries, type Run } from "@proctor/platform";
import { GitMerge, GitPullRequest } from "lucide-react";
import type { ReactNode } from "react";

/** Nothing for a run of a branch, which is the usual kind, or an upload, whose series says so. */
export function RunOrigin({ run: { origin, pullRequest } }: { run: Run }): ReactNode {
  if (isInSeries({ origin }) || origin === "trial") return null;
  const Icon = origin === "merge_group" ? GitMerge : GitPullRequest;
  return (
    <span className="tag text-muted">
      <Icon className="size-3" />
      {origin === "merge_group" ? "Merge queue" : "Pull request"}
      {pullRequest && ` #${pullRequest.number}`}
    </span>
  );
}
