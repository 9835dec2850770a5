import {
  type FileView,
  getHealOffer,
  getQuestions,
  getQueuePlace,
  getRun,
  getRunContext,
  getRunFile,
  getRunOverview,
  hasRole,
  listShares,
} from "@proctor/platform";
import type { Metadata } from "next";
import { type ReactNode, cache } from "react";
import { orNotFound } from "../../../access/or-not-found.ts";
import { currentUser, currentViewer } from "../../../access/require-viewer.ts";
import { CheckPage } from "../../../checks/check-page.tsx";
import { FOLLOW_UP_VIEWS } from "../../../follow-ups/follow-up-kinds.tsx";
import { FollowUpPage } from "../../../follow-ups/follow-up-page.tsx";
import { HealPanel } from "../../../heals/heal-panel.tsx";
import { scoreSentence } from "../../../previews/score-sentence.ts";
import { unfurl } from "../../../previews/unfurl.ts";
import { withQuestions } from "../../../questions/question-links.ts";
import { QuestionsLead } from "../../../questions/questions-lead.tsx";
import { QuestionsTab } from "../../../questions/questions-tab.tsx";
import { resultsView } from "../../../results/results-view.ts";
import { RunResults } from "../../../results/run-results.tsx";
import { CancelRun } from "../../../runs/cancel-run.tsx";
import { RunActions } from "../../../runs/run-actions.tsx";
import { ChangeLine, RunFindingCounts } from "../../../runs/run-context.tsx";
import { RunFailure } from "../../../runs/run-failure.tsx";
import { RunHeading, runTitle } from "../../../runs/run-heading.tsx";
import { RunMinutes } from "../../../runs/run-minutes.tsx";
import { RunProgress } from "../../../runs/run-progress.tsx";
import { isUnderWay } from "../../../runs/run-state.ts";
import { RunCancelled, RunHeld } from "../../../runs/run-stopped.tsx";
import { AppPage } from "../../../shell/app-page.tsx";

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<unknown>;
}

const loadRun = cache(async (id: string) => orNotFound(getRun(await currentViewer(), id)));

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const run = await loadRun((await params).id);
  const title = runTitle(run);
  // Whatever unfurls a link is signed out, and has come this far only if the run is public.
  if (run.kind !== "score" || (await currentUser())) return { title };
  return {
    title,
    ...unfurl({ title, description: scoreSentence(run.tally), under: `/runs/${run.id}` }),
  };
}

export default async function RunPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { id } = await params;
  const [viewer, run] = await Promise.all([currentViewer(), loadRun(id)]);
  if (run.kind === "check") return <CheckPage viewer={viewer} run={run} />;
  if (run.kind !== "score")
    return (
      <FollowUpPage
        viewer={viewer}
        run={run}
        view={FOLLOW_UP_VIEWS[run.kind]}
        searchParams={await searchParams}
      />
    );
  const [live, held, mayWrite] = [
    isUnderWay(run),
    run.status === "held",
    hasRole(run.role, "writer"),
  ];
  const hasEnded = !live && !held;
  const [context, overview, shares, place, asked, heal] = await orNotFound(
    Promise.all([
      getRunContext(viewer, id),
      run.status === "succeeded" ? getRunOverview(viewer, id) : null,
      hasEnded && mayWrite ? listShares(viewer, id) : null,
      run.status === "queued" ? getQueuePlace(viewer, id) : null,
      run.tally && !["trial", "upload"].includes(run.origin) && mayWrite
        ? getQuestions(viewer, id)
        : null,
      run.failure?.kind === "red-baseline" && mayWrite ? getHealOffer(viewer, id) : null,
    ]),
  );
  const trail = [{ name: run.repositoryName, href: `/repositories/${run.repositoryId}` }];
  const actions = hasEnded ? (
    <RunActions run={run} shares={shares} />
  ) : (
    mayWrite && <CancelRun runId={id} />
  );
  const administered = hasRole(run.role, "admin") ? run.repositoryId : undefined;
  const whileSearching = asked?.search && isUnderWay(asked.search) ? 2 : null;
  const whileWaiting = held ? 5 : whileSearching;
  const view = resultsView(`/runs/${id}`, await searchParams);
  async function loadFile(path: string): Promise<FileView> {
    const file = await orNotFound(getRunFile(viewer, id, path));
    return asked ? withQuestions(file, id, asked) : file;
  }
  return (
    <AppPage trail={trail} refreshSeconds={live ? 1 : whileWaiting}>
      <RunHeading run={run} actions={actions}>
        <ChangeLine run={run} context={context} />
      </RunHeading>
      {held && <RunHeld run={run} commitSha={context.commitSha} mayApprove={mayWrite} />}
      {live && <RunProgress run={run} place={place} />}
      {run.status === "cancelled" && <RunCancelled run={run} />}
      {run.failure && <RunFailure failure={run.failure} repositoryId={administered} />}
      {heal && <HealPanel runId={id} offer={heal} />}
      {!overview && <RunMinutes time={hasEnded ? context.time : null} overview={null} />}
      {overview && (
        <RunResults
          overview={overview}
          repositoryId={administered}
          view={view}
          loadFile={loadFile}
          questions={
            asked && {
              open: asked.questions.filter(({ given }) => !given).length,
              content: <QuestionsTab run={run} asked={asked} view={view} />,
            }
          }
        >
          {asked && <QuestionsLead run={run} asked={asked} view={view} />}
          <RunFindingCounts run={run} context={context} />
          <RunMinutes time={context.time} overview={overview} />
        </RunResults>
      )}
    </AppPage>
  );
}
