import { type Run, type Viewer, getQueuePlace, getRunContext } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { orNotFound } from "../access/or-not-found.ts";
import { EmptyState } from "../controls/empty-state.tsx";
import { CancelRun } from "../runs/cancel-run.tsx";
import { RunFailure } from "../runs/run-failure.tsx";
import { RunHeading } from "../runs/run-heading.tsx";
import { RunMinutes } from "../runs/run-minutes.tsx";
import { RunProgress } from "../runs/run-progress.tsx";
import { isUnderWay } from "../runs/run-state.ts";
import { AppPage } from "../shell/app-page.tsx";
import type { FollowUpView } from "./follow-up-kinds.tsx";

interface Props {
  viewer: Viewer;
  run: Run;
  view: FollowUpView | undefined;
  searchParams: unknown;
}

/** What the pages of all follow-ups have in common. Only writers reach it. */
export async function FollowUpPage({ viewer, run, view, searchParams }: Props): Promise<ReactNode> {
  const live = isUnderWay(run);
  const [context, place] = await orNotFound(
    Promise.all([getRunContext(viewer, run.id), getQueuePlace(viewer, run.id)]),
  );
  const trail = [{ name: run.repositoryName, href: `/repositories/${run.repositoryId}` }];
  const origin = originOf(run);
  return (
    <AppPage trail={trail} refreshSeconds={live ? 1 : null}>
      <RunHeading run={run} actions={live && <CancelRun runId={run.id} />}>
        <Link href={origin.href} prefetch={false} className="link">
          {origin.name}
        </Link>
      </RunHeading>
      {live && (
        <RunProgress
          run={run}
          place={place}
          phases={[
            "checkout",
            ...(view?.skipsInstall ? [] : ["install" as const]),
            ...(view?.phases ?? []),
          ]}
        />
      )}
      {run.status === "cancelled" && (
        <EmptyState title="This run was cancelled">{run.cancellation}</EmptyState>
      )}
      {run.failure && <RunFailure failure={run.failure} label="No result" />}
      {view && <view.Body viewer={viewer} run={run} searchParams={searchParams} />}
      {!live && <RunMinutes time={context.time} overview={null} />}
    </AppPage>
  );
}

function originOf({ kind, scoredRunId, repositoryId }: Run): { href: string; name: string } {
  if (scoredRunId === null)
    return { href: `/repositories/${repositoryId}/rooms`, name: "All runs of rooms" };
  const name = kind === "heal" ? "The run that it started from" : "This commit’s score";
  return { href: `/runs/${scoredRunId}`, name };
}
