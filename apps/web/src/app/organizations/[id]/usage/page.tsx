import { getUsage, isBillingOn } from "@proctor/platform";
import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { orNotFound } from "../../../../access/or-not-found.ts";
import { requireViewer } from "../../../../access/require-viewer.ts";
import { AppPage } from "../../../../shell/app-page.tsx";
import { UsageBoard } from "../../../../usage/usage-board.tsx";
import { usageView } from "../../../../usage/usage-view.ts";

export const metadata: Metadata = { title: "Usage" };

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<{ from?: unknown }>;
}

export default async function UsagePage(props: Props): Promise<ReactNode> {
  const [{ id }, query] = await Promise.all([props.params, props.searchParams]);
  if (!isBillingOn()) notFound();
  const view = usageView(id, query);
  const isBackFromStripe = query.from === "stripe";
  const usage = await orNotFound(
    getUsage(await requireViewer(), id, { ...view, isBackFromStripe }),
  );
  const { name, installation } = usage.organization;
  return (
    <AppPage
      trail={installation ? [{ name, href: `/organizations/${id}` }] : []}
      refreshSeconds={null}
    >
      <UsageBoard usage={usage} view={view} />
    </AppPage>
  );
}
