import type { RunView } from "@proctor/platform";
import { Clock } from "lucide-react";
import type { ReactNode } from "react";
import { PageHeading } from "../shell/page-heading.tsx";
import { Moment } from "../wording/moment.tsx";
import { formatDuration } from "../wording/quantities.ts";
import { CommitLine } from "./commit-line.tsx";

export function runTitle({ repositoryName, number }: RunView): string {
  return `${repositoryName} run ${number}`;
}

interface Props {
  run: RunView;
  actions?: ReactNode;
  /** More particulars, which come first. */
  children?: ReactNode;
}

export function RunHeading({ run, actions, children }: Props): ReactNode {
  const { commit, createdAt, startedAt, finishedAt } = run;
  const title = (
    <>
      {run.repositoryName} <span className="font-normal text-muted">run {run.number}</span>
    </>
  );
  return (
    <PageHeading title={title} actions={actions}>
      {children}
      {commit && <CommitLine commit={commit} />}
      <span className="flex items-center gap-1.5">
        <Clock className="size-3.5" />
        <span>
          <Moment at={finishedAt ?? createdAt} />
          {startedAt &&
            finishedAt &&
            `, took ${formatDuration((finishedAt.getTime() - startedAt.getTime()) / 1000)}`}
        </span>
      </span>
    </PageHeading>
  );
}
