import {
  type Run,
  type Viewer,
  getCheck,
  getQueuePlace,
  getRunContext,
  hasRole,
  type Role,
} from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { orNotFound } from "../access/or-not-found.ts";
import { Notice } from "../controls/notice.tsx";
import { HealPanel } from "../heals/heal-panel.tsx";
import { CancelRun } from "../runs/cancel-run.tsx";
import { ChangeLine } from "../runs/run-context.tsx";
import { RunFailure } from "../runs/run-failure.tsx";
import { RunHeading } from "../runs/run-heading.tsx";
import { RunMinutes } from "../runs/run-minutes.tsx";
import { RunProgress } from "../runs/run-progress.tsx";
import { isUnderWay } from "../runs/run-state.ts";
import { RunCancelled, RunHeld } from "../runs/run-stopped.tsx";
import { ScoreAgain } from "../runs/score-again.tsx";
import { AppPage } from "../shell/app-page.tsx";
import { CheckResults } from "./check-results.tsx";

export async function CheckPage(props: {
  viewer: Viewer;
  run: Run & { role: Role };
}): Promise<ReactNode> {
  const { viewer, run } = props;
  const [context, place, view] = await orNotFound(
    Promise.all([
      getRunContext(viewer, run.id),
      getQueuePlace(viewer, run.id),
      getCheck(viewer, run.id),
    ]),
  );
  const { result, newer, rival, heal, needsApproval } = view;
  const [live, mayWrite] = [isUnderWay(run), hasRole(run.role, "writer")];
  const trail = [{ name: run.repositoryName, href: `/repositories/${run.repositoryId}` }];
  const action = live ? (
    <CancelRun runId={run.id} />
  ) : (
    !newer && <ScoreAgain runId={run.id} label="Check again" />
  );
  const linkTo = (id: string, name: string): ReactNode => (
    <Link href={`/runs/${id}`} prefetch={false} className="link">
      {name}
    </Link>
  );
  return (
    <AppPage trail={trail} refreshSeconds={live ? 1 : null}>
      <RunHeading run={run} actions={mayWrite && action}>
        <ChangeLine run={run} context={context} />
      </RunHeading>
      {newer && (
        <Notice title="This is not the newest check.">
          {linkTo(newer.id, `Check run ${newer.number}`)} speaks for the pull request.
        </Notice>
      )}
      {rival && !newer && (
        <Notice title="GitHub shows a commit one check.">
          This commit passes there only once {linkTo(rival.id, "its other check")} has.
        </Notice>
      )}
      {needsApproval && <RunHeld run={run} commitSha={context.commitSha} mayApprove={mayWrite} />}
      {live && <RunProgress run={run} place={place} phases={["checkout", "check"]} />}
      {run.status === "cancelled" && <RunCancelled run={run} />}
      {run.failure && <RunFailure failure={run.failure} label="Incomplete" />}
      {result && !live && <CheckResults run={run} report={result.report} view={view} />}
      {heal && !newer && <HealPanel runId={run.id} offer={heal} />}
      {!live && <RunMinutes time={context.time} overview={null} />}
    </AppPage>
  );
}
