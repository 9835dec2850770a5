import { listRepositories, localViewer } from "@proctor/platform";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireViewer } from "../access/require-viewer.ts";
import { AddRepositoryCard } from "../repositories/add-repository-card.tsx";
import { RepositoryList } from "../repositories/repository-list.tsx";
import { isUnderWay } from "../runs/run-state.ts";
import { AppPage } from "../shell/app-page.tsx";
import { PageHeading } from "../shell/page-heading.tsx";

export const metadata: Metadata = { title: "Repositories · Proctor" };

export default async function HomePage(): Promise<ReactNode> {
  const repositories = await listRepositories(
    await requireViewer(),
    (await localViewer()).organizationId,
  );
  return (
    <AppPage live={repositories.some(({ latestRun }) => latestRun && isUnderWay(latestRun))}>
      <PageHeading title="Repositories">
        Proctor plants faults in your code, one at a time, and names those that no test noticed.
      </PageHeading>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <RepositoryList repositories={repositories} />
        <AddRepositoryCard added={repositories} />
      </div>
    </AppPage>
  );
}
