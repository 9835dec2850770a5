import { describeApp, getOrganization, listOrganizations, type Viewer } from "@proctor/platform";
import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { RepositoryList, isAnyUnderWay } from "../repositories/repository-list.tsx";
import { AppPage } from "../shell/app-page.tsx";
import { PageHeading } from "../shell/page-heading.tsx";
import { UsageAlerts } from "../usage/usage-alerts.tsx";
import { formatCount } from "../wording/quantities.ts";
import { ChooseRepositories } from "./choose-repositories.tsx";
import { SuspendedNotice } from "./suspended-notice.tsx";

/** Home, for whoever signed in with GitHub: the first page of each of their organizations. */
export async function OrganizationsHome({ viewer }: { viewer: Viewer }): Promise<ReactNode> {
  const [app, own] = await Promise.all([describeApp(), listOrganizations(viewer)]);
  const organizations = await Promise.all(own.map(({ id }) => getOrganization(viewer, id)));
  const live = organizations.some(({ repositories }) => isAnyUnderWay(repositories.items));
  const install = app && (
    <a href={app.installUrl} className={`button ${own.length === 0 ? "button-primary" : ""}`}>
      <Plus /> Install the App
    </a>
  );
  return (
    <AppPage refreshSeconds={live ? 3 : null}>
      <PageHeading title="Repositories" actions={install}>
        Proctor plants faults in your code, one at a time, and names those that no test noticed.
      </PageHeading>
      {own.length === 0 && (
        <EmptyState title="No repositories yet">
          Install the App on GitHub and choose repositories. Each gets a score, and a check on every
          pull request, with no file to add.
        </EmptyState>
      )}
      {organizations.map((organization) => (
        <OrganizationSection key={organization.id} organization={organization} />
      ))}
    </AppPage>
  );
}

function OrganizationSection(props: {
  organization: Awaited<ReturnType<typeof getOrganization>>;
}): ReactNode {
  const { organization } = props;
  const { id, name, repositories } = organization;
  return (
    <section aria-label={name} className="mt-2 flex flex-col gap-2.5">
      <div className="flex items-center justify-between gap-4">
        <h2 className="min-w-0 truncate text-base font-semibold">
          <Link href={`/organizations/${id}`} prefetch={false} className="hover:underline">
            {name}
          </Link>
        </h2>
        <ChooseRepositories organization={organization} />
      </div>
      <SuspendedNotice organization={organization} />
      <UsageAlerts alerts={organization.alerts} organizationId={id} />
      {repositories.total > 0 ? (
        <RepositoryList repositories={repositories.items} />
      ) : (
        <p className="card border-dashed px-4 py-6 text-center text-muted">
          The App has no repository here that you can read. An owner can choose more on GitHub.
        </p>
      )}
      {repositories.pages > 1 && (
        <Link href={`/organizations/${id}`} prefetch={false} className="button self-center">
          All {formatCount(repositories.total)} repositories
        </Link>
      )}
    </section>
  );
}
