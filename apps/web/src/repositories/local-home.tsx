import { describeApp, listRepositories, localViewer } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { Panel } from "../controls/panel.tsx";
import { OrganizationLinks } from "../organizations/organization-links.tsx";
import { AppPage } from "../shell/app-page.tsx";
import { PageHeading } from "../shell/page-heading.tsx";
import { AddRepositoryCard } from "./add-repository-card.tsx";
import { RepositoryList, isAnyUnderWay } from "./repository-list.tsx";

/** Home, for whoever signed in with the link that the service prints. */
export async function LocalHome(): Promise<ReactNode> {
  const viewer = await localViewer();
  const [repositories, app] = await Promise.all([
    listRepositories(viewer, viewer.organizationId),
    describeApp(),
  ]);
  return (
    <AppPage refreshSeconds={isAnyUnderWay(repositories) ? 1 : null}>
      <PageHeading
        title="Repositories"
        actions={<OrganizationLinks id={viewer.organizationId} role="admin" />}
      >
        Proctor plants faults in your code, one at a time, and names those that no test noticed.
      </PageHeading>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
        {repositories.length > 0 ? (
          <RepositoryList repositories={repositories} />
        ) : (
          <EmptyState title="No repositories yet">
            Add a Python, JavaScript or TypeScript project that has tests.
          </EmptyState>
        )}
        <div className="space-y-4">
          <AddRepositoryCard added={repositories} />
          <Panel title="Check every pull request">
            <div className="space-y-3 px-4 pb-4">
              <p className="text-xs leading-relaxed text-muted">
                {app
                  ? `Repositories that have ${app.name} installed are listed once you sign in with GitHub.`
                  : "With a GitHub App, Proctor scores each push and tells each pull request what its tests miss."}
              </p>
              <Link href={app ? "/sign-in" : "/setup"} prefetch={false} className="button">
                {app ? "Switch to your GitHub account" : "Set up the GitHub App"}
              </Link>
            </div>
          </Panel>
        </div>
      </div>
    </AppPage>
  );
}
