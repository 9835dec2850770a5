import { openShare, openSharedFile } from "@proctor/platform";
import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { orMissing } from "../../../access/or-not-found.ts";
import { AutoRefresh } from "../../../controls/auto-refresh.tsx";
import { EmptyState } from "../../../controls/empty-state.tsx";
import { scoreSentence } from "../../../previews/score-sentence.ts";
import { unfurl } from "../../../previews/unfurl.ts";
import { resultsView } from "../../../results/results-view.ts";
import { RunResults } from "../../../results/run-results.tsx";
import { RunFailure } from "../../../runs/run-failure.tsx";
import { RunHeading } from "../../../runs/run-heading.tsx";
import { RunProgress } from "../../../runs/run-progress.tsx";
import { isUnderWay } from "../../../runs/run-state.ts";
import { SharedHeader } from "../../../shares/shared-header.tsx";
import { PageFrame } from "../../../shell/page-frame.tsx";

interface Props {
  params: Promise<{ token: string }>;
  searchParams: Promise<unknown>;
}

const loadShare = cache((token: string) => orMissing(openShare(token)));

// Nothing here names the repository, since chat apps show it to the whole room, and keep it.
export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { token } = await params;
  const { overview } = await loadShare(token);
  const [title, description] = ["Shared run", scoreSentence(overview?.tally ?? null)];
  return {
    title,
    referrer: "no-referrer",
    ...unfurl({ title, description, under: `/share/${token}` }),
  };
}

export default async function SharedRunPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { token } = await params;
  const shared = await loadShare(token);
  const { run, overview } = shared;
  return (
    <PageFrame header={<SharedHeader shared={shared} />}>
      <RunHeading run={run} />
      {isUnderWay(run) && (
        <>
          <AutoRefresh seconds={2} />
          <RunProgress run={run} />
        </>
      )}
      {run.status === "cancelled" && (
        <EmptyState title="This run was cancelled">
          Ask whoever shared this link for one to a newer run.
        </EmptyState>
      )}
      {run.status === "held" && (
        <EmptyState title="This run has not started">Come back to this link later.</EmptyState>
      )}
      {run.failure && <RunFailure failure={run.failure} />}
      {overview && (
        <RunResults
          overview={overview}
          view={resultsView(`/share/${token}`, await searchParams)}
          loadFile={(path) => orMissing(openSharedFile(token, path))}
        />
      )}
    </PageFrame>
  );
}
