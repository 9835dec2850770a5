import { getRun, getRunFile, getRunOverview, listShares } from "@proctor/platform";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { orNotFound } from "../../../access/or-not-found.ts";
import { currentViewer } from "../../../access/require-viewer.ts";
import { resultsView } from "../../../results/results-view.ts";
import { RunResults } from "../../../results/run-results.tsx";
import { RunActions } from "../../../runs/run-actions.tsx";
import { RunFailure } from "../../../runs/run-failure.tsx";
import { RunHeading, runTitle } from "../../../runs/run-heading.tsx";
import { RunProgress } from "../../../runs/run-progress.tsx";
import { isUnderWay } from "../../../runs/run-state.ts";
import { AppPage } from "../../../shell/app-page.tsx";

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<unknown>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const viewer = await currentViewer();
  return { title: runTitle(await orNotFound(getRun(viewer, (await params).id))) };
}

export default async function RunPage({ params, searchParams }: Props): Promise<ReactNode> {
  const viewer = await currentViewer();
  const { id } = await params;
  const run = await orNotFound(getRun(viewer, id));
  const live = isUnderWay(run);
  const trail = [{ name: run.repositoryName, href: `/repositories/${run.repositoryId}` }];
  const actions = !live && <RunActions run={run} shares={await listShares(viewer, id)} />;
  return (
    <AppPage trail={trail} live={live}>
      <RunHeading run={run} actions={actions} />
      {live && <RunProgress run={run} />}
      {run.failure && <RunFailure failure={run.failure} />}
      {run.status === "succeeded" && (
        <RunResults
          overview={await getRunOverview(viewer, id)}
          view={resultsView(`/runs/${id}`, await searchParams)}
          loadFile={(path) => orNotFound(getRunFile(viewer, id, path))}
        />
      )}
    </AppPage>
  );
}
