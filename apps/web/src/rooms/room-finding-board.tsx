import { type FindingDetails, type RepositoryDescription, getRoomFinding } from "@proctor/platform";
import { Wrench } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { orNotFound } from "../access/or-not-found.ts";
import { currentViewer } from "../access/require-viewer.ts";
import { ActionForm } from "../controls/action-form.tsx";
import { AutoRefresh } from "../controls/auto-refresh.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { DismissalPanel } from "../findings/finding-board.tsx";
import { SeverityLabel, StateLabel } from "../findings/finding-labels.tsx";
import { FindingTimeline } from "../findings/finding-timeline.tsx";
import { TriageOne } from "../findings/triage-one.tsx";
import { Obstacles } from "../tasks/obstacles.tsx";
import { startFixAction } from "./actions.ts";
import { IssueLine } from "./issue-line.tsx";
import { MergePanel, SightingsPanel } from "./regroup-panels.tsx";
import { roomHref } from "./room-names.ts";
import { ProblemCard } from "./run/problem-card.tsx";
import { RunLines } from "./run-lines.tsx";

export async function RoomFindingBoard({
  repository,
  finding,
}: {
  repository: RepositoryDescription;
  finding: FindingDetails;
}): Promise<ReactNode> {
  const { id, state, dismissal } = finding;
  const details = await orNotFound(getRoomFinding(await currentViewer(), repository.id, id));
  const { latest, issue, fixObstacles, fixes } = details;
  const fields = { repositoryId: repository.id, findingId: id };
  const transcript = (
    <Link href={roomHref(latest.runId, latest.room)} prefetch={false} className="link">
      Open the room
    </Link>
  );
  return (
    <>
      {issue.isOwed && <AutoRefresh seconds={issue.problem ? 10 : 1} />}
      <section aria-label="Finding" className="flex flex-wrap justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-80 space-y-1.5 wrap-anywhere">
          <h2 className="text-lg font-semibold tracking-tight">{finding.description}</h2>
          <p className="flex flex-wrap items-center gap-x-3.5 gap-y-1 text-xs text-muted">
            {dismissal && <StateLabel state="dismissed" />}
            {state && <StateLabel state={state} />}
            <SeverityLabel severity={finding.severity} />
            <code>{id}</code>
            <span>{details.awaits}</span>
          </p>
          <IssueLine {...fields} issue={issue} />
        </div>
        <div className="flex flex-wrap items-start gap-2">
          {fixObstacles?.length === 0 && (
            <ActionForm action={startFixAction} fields={fields}>
              <SubmitButton icon={<Wrench />} className="button-primary">
                Approve a fix
              </SubmitButton>
            </ActionForm>
          )}
          <TriageOne {...fields} dismissed={dismissal !== null} ofRooms />
        </div>
      </section>
      <Obstacles obstacles={fixObstacles ?? []} repository={repository} />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="space-y-4">
          <Panel title="As it was last seen" aside={transcript}>
            <div className="border-t">
              <ProblemCard problem={latest.problem} place={latest} />
            </div>
          </Panel>
          <SightingsPanel fields={fields} details={details} />
        </div>
        <div className="space-y-4">
          {dismissal && <DismissalPanel dismissal={dismissal} />}
          <Panel title="Timeline">
            <FindingTimeline events={finding.timeline} />
          </Panel>
          {fixes.length > 0 && (
            <Panel title="Fixes">
              <RunLines runs={fixes.map((run) => ({ run }))} />
            </Panel>
          )}
          <MergePanel fields={fields} details={details} />
        </div>
      </div>
    </>
  );
}
