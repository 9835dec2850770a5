import { getRepository } from "@proctor/platform";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { orNotFound } from "../../../access/or-not-found.ts";
import { currentViewer } from "../../../access/require-viewer.ts";
import { RemoveRepository } from "../../../repositories/remove-repository.tsx";
import { RepositorySource } from "../../../repositories/repository-source.tsx";
import { RunList } from "../../../runs/run-list.tsx";
import { isUnderWay } from "../../../runs/run-state.ts";
import { ScoreAgain } from "../../../runs/score-again.tsx";
import { AppPage } from "../../../shell/app-page.tsx";
import { PageHeading } from "../../../shell/page-heading.tsx";

const query = z.object({
  before: z.coerce.number().pipe(z.int32().min(1)).optional().catch(undefined),
});

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<unknown>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const viewer = await currentViewer();
  const { name } = await orNotFound(getRepository(viewer, (await params).id));
  return { title: name };
}

export default async function RepositoryPage({ params, searchParams }: Props): Promise<ReactNode> {
  const viewer = await currentViewer();
  const { id } = await params;
  const { before } = query.parse(await searchParams);
  const repository = await orNotFound(getRepository(viewer, id, { before }));
  const actions = (
    <>
      <RemoveRepository id={id} name={repository.name} />
      <ScoreAgain repositoryId={id} primary />
    </>
  );
  return (
    <AppPage live={repository.runs.some(isUnderWay)}>
      <PageHeading title={repository.name} actions={actions}>
        <RepositorySource source={repository.source} />
      </PageHeading>
      <RunList repository={repository} fromNewest={before === undefined} />
    </AppPage>
  );
}
