import { listOrganizations, listTokens } from "@proctor/platform";
import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { orNotFound } from "../../access/or-not-found.ts";
import { requireViewer } from "../../access/require-viewer.ts";
import { EmptyState } from "../../controls/empty-state.tsx";
import { FilterSelect } from "../../controls/filter-select.tsx";
import { textFilter, urlView } from "../../controls/url-view.ts";
import { AppPage } from "../../shell/app-page.tsx";
import { PageHeading } from "../../shell/page-heading.tsx";
import { TokensBoard } from "../../tokens/tokens-board.tsx";

export const metadata: Metadata = { title: "Tokens" };

const filters = z.object({ organization: textFilter });

export default async function TokensPage(route: {
  searchParams: Promise<unknown>;
}): Promise<ReactNode> {
  const view = urlView(filters, "/tokens", await route.searchParams);
  const viewer = await requireViewer();
  const organizations = await listOrganizations(viewer);
  const chosen = organizations.find(({ id }) => id === (view.organization || id));
  if (view.organization && !chosen) notFound();
  const options = organizations.map(({ id, name }) => ({
    name,
    href: view.href({ organization: id }),
    current: id === chosen?.id,
  }));
  const trail = chosen?.installation
    ? [{ name: chosen.name, href: `/organizations/${chosen.id}` }]
    : [];
  return (
    <AppPage trail={trail} refreshSeconds={null}>
      <PageHeading
        title="Tokens"
        actions={options.length > 1 && <FilterSelect label="Organization" options={options} />}
      >
        For the API, the CLI and Stryker. A token acts as you, in one organization, and can never do
        more than you can.
      </PageHeading>
      {chosen ? (
        <TokensBoard
          key={chosen.id}
          organizationId={chosen.id}
          list={await orNotFound(listTokens(viewer, chosen.id))}
        />
      ) : (
        <EmptyState title="You are in no organization yet">
          Install the App on a repository, and come back here.
        </EmptyState>
      )}
    </AppPage>
  );
}
