import { getModels } from "@proctor/platform";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireViewer } from "../../../../access/require-viewer.ts";
import { KeysPanel } from "../../../../models/keys-panel.tsx";
import { PolicyPanel } from "../../../../models/policy-panel.tsx";
import { orNotAdmin } from "../../../../settings/or-not-admin.ts";
import { AppPage } from "../../../../shell/app-page.tsx";
import { PageHeading } from "../../../../shell/page-heading.tsx";

export const metadata: Metadata = { title: "Models" };

export default async function ModelsPage(route: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const { id } = await route.params;
  const models = await orNotAdmin(getModels(await requireViewer(), id));
  const { name, installation } = models.organization;
  const trail = installation ? [{ name, href: `/organizations/${id}` }] : [];
  return (
    <AppPage trail={trail} refreshSeconds={null}>
      <PageHeading title="Models">
        Repairs, drafts, heals and rooms in {name} use these, and the provider bills you. Scores and
        questions need no model.
      </PageHeading>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <KeysPanel {...models} />
        <PolicyPanel {...models} />
      </div>
    </AppPage>
  );
}
