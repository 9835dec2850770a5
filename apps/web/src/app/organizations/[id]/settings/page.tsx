import { listEvents } from "@proctor/platform";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireViewer } from "../../../../access/require-viewer.ts";
import { AuditPanel, auditView } from "../../../../settings/audit-panel.tsx";
import { DataPanel } from "../../../../settings/data-panel.tsx";
import { orNotAdmin } from "../../../../settings/or-not-admin.ts";
import { AppPage } from "../../../../shell/app-page.tsx";
import { PageHeading } from "../../../../shell/page-heading.tsx";

export const metadata: Metadata = { title: "Organization settings" };

export default async function OrganizationSettingsPage(route: {
  params: Promise<{ id: string }>;
  searchParams: Promise<unknown>;
}): Promise<ReactNode> {
  const { id } = await route.params;
  const view = auditView(id, await route.searchParams);
  const log = await orNotAdmin(listEvents(await requireViewer(), id, view));
  const { organization } = log;
  const trail = [{ name: organization.name, href: `/organizations/${id}` }];
  return (
    <AppPage trail={organization.installation ? trail : []} refreshSeconds={null}>
      <PageHeading title="Organization settings">
        Who changed what in {organization.name}, and what Proctor holds of it.
      </PageHeading>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <AuditPanel log={log} view={view} />
        <DataPanel organization={organization} />
      </div>
    </AppPage>
  );
}
