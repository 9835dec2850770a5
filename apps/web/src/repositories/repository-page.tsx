import { hasRole, type RepositoryDescription } from "@proctor/platform";
import type { ReactNode } from "react";
import { ViewLink } from "../controls/view-link.tsx";
import { SuspendedNotice } from "../organizations/suspended-notice.tsx";
import { ScoreAgain } from "../runs/score-again.tsx";
import { AppPage } from "../shell/app-page.tsx";
import { PageHeading } from "../shell/page-heading.tsx";
import { UsageAlerts } from "../usage/usage-alerts.tsx";
import { RepositorySource } from "./repository-source.tsx";

const TABS = [
  { name: "Trends", path: "", needs: "reader" },
  { name: "Findings", path: "/findings", needs: "reader" },
  { name: "Runs", path: "/runs", needs: "reader" },
  { name: "Compare", path: "/compare", needs: "reader" },
  { name: "Tasks", path: "/tasks", needs: "writer" },
  { name: "Rooms", path: "/rooms", needs: "writer" },
  { name: "Set-up", path: "/set-up", needs: "admin" },
  { name: "Settings", path: "/settings", needs: "admin" },
] as const;

interface Props {
  repository: RepositoryDescription;
  tab: (typeof TABS)[number]["name"];
  /** A run is under way that will change the page. */
  live?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of each of a repository's pages. */
export function RepositoryPage({ repository, tab, live, actions, children }: Props): ReactNode {
  const { id, name, role, organization } = repository;
  const trail = organization?.installation
    ? [{ name: organization.name, href: `/organizations/${organization.id}` }]
    : [];
  const buttons = hasRole(role, "writer") && (
    <>
      {actions}
      <ScoreAgain repositoryId={id} />
    </>
  );
  return (
    <AppPage trail={trail} refreshSeconds={live ? 3 : null}>
      {organization && <SuspendedNotice organization={organization} />}
      <UsageAlerts alerts={repository.alerts} organizationId={repository.organizationId} />
      <PageHeading title={name} actions={buttons}>
        <RepositorySource repository={repository} linked />
      </PageHeading>
      <nav
        aria-label="Repository"
        className="flex flex-wrap gap-x-3 border-b whitespace-nowrap sm:gap-x-6"
      >
        {TABS.filter(({ needs }) => hasRole(role, needs)).map((each) => (
          <ViewLink
            key={each.name}
            href={`/repositories/${id}${each.path}`}
            aria-current={each.name === tab}
            className="tab"
          >
            {each.name}
          </ViewLink>
        ))}
      </nav>
      {children}
    </AppPage>
  );
}
