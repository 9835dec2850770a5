import type { CommitView } from "@proctor/platform";
import { GitBranch, GitCommitHorizontal } from "lucide-react";
import type { ReactNode } from "react";

export function CommitLine({ commit }: { commit: CommitView }): ReactNode {
  return (
    <>
      <span className="flex min-w-0 items-center gap-1">
        <GitBranch className="size-3.5" />
        <span className="truncate">{commit.branch}</span>
      </span>
      <span className="flex min-w-0 items-center gap-1.5">
        <GitCommitHorizontal className="size-3.5" />
        <code title={commit.sha}>{commit.sha.slice(0, 7)}</code>
        <span className="max-w-md truncate">{commit.subject}</span>
      </span>
    </>
  );
}
