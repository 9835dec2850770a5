import { getOrganization } from "@proctor/platform";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { orNotFound } from "../../../access/or-not-found.ts";
import { requireViewer } from "../../../access/require-viewer.ts";
import { EmptyState } from "../../../controls/empty-state.tsx";
import { Pager } from "../../../controls/pager.tsx";
import { SearchBox } from "../../../controls/search-box.tsx";
import { pageFilter, textFilter, urlView } from "../../../controls/url-view.ts";
import { ChooseRepositories } from "../../../organizations/choose-repositories.tsx";
import { OrganizationLinks } from "../../../organizations/organization-links.tsx";
import { SuspendedNotice } from "../../../organizations/suspended-notice.tsx";
import { RepositoryList, isAnyUnderWay } from "../../../repositories/repository-list.tsx";
import { AppPage } from "../../../shell/app-page.tsx";
import { PageHeading } from "../../../shell/page-heading.tsx";
import { UsageAlerts } from "../../../usage/usage-alerts.tsx";

export const metadata: Metadata = { title: "Repositories" };

const filters = z.object({ search: textFilter, page: pageFilter });

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<unknown>;
}

export default async function OrganizationPage(props: Props): Promise<ReactNode> {
  const { id } = await props.params;
  const view = urlView(filters, `/organizations/${id}`, await props.searchParams);
  const organization = await orNotFound(getOrganization(await requireViewer(), id, view));
  const { items, page, pages } = organization.repositories;
  return (
    <AppPage refreshSeconds={isAnyUnderWay(items) ? 3 : null}>
      <SuspendedNotice organization={organization} />
      <UsageAlerts alerts={organization.alerts} organizationId={id} />
      <PageHeading
        title={organization.name}
        actions={
          <>
            <OrganizationLinks id={id} role={organization.role} />
            <ChooseRepositories organization={organization} />
          </>
        }
      >
        Each repository’s score and trend, on its default branch.
      </PageHeading>
      <div className="flex">
        <SearchBox
          label="Find a repository"
          placeholder="Find a repository"
          search={view.search}
          href={view.pathname}
        />
      </div>
      {items.length > 0 ? (
        <RepositoryList repositories={items} />
      ) : (
        <EmptyState title={view.search ? "No repository has that name" : "No repositories yet"}>
          Those that the App is installed on, and that you can read, are listed here. An owner can
          choose more on GitHub.
        </EmptyState>
      )}
      <Pager
        label="Pages of repositories"
        page={page}
        pages={pages}
        hrefOf={(to) => view.href({ page: to })}
      />
    </AppPage>
  );
}
