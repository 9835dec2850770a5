import { PLANS, type Usage } from "@proctor/platform";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Notice } from "../controls/notice.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { PageHeading } from "../shell/page-heading.tsx";
import { formatDay } from "../wording/quantities.ts";
import { openPortalAction } from "./actions.ts";
import { LimitMeters } from "./limit-meters.tsx";
import { PlacesPanel } from "./places-panel.tsx";
import { PlansTable } from "./plans-table.tsx";
import { RepositoriesPanel } from "./repositories-panel.tsx";
import { UsageAlerts } from "./usage-alerts.tsx";
import { UsageChart } from "./usage-chart.tsx";
import type { UsageView } from "./usage-view.ts";

export function UsageBoard({ usage, view }: { usage: Usage; view: UsageView }): ReactNode {
  const { organization, role, plan, planEndsAt } = usage;
  const { title } = PLANS[plan];
  const portal = role === "admin" && usage.isCustomer && (
    <ActionForm
      action={openPortalAction}
      fields={{ organizationId: organization.id }}
      className="space-y-1"
    >
      <SubmitButton>Manage billing</SubmitButton>
    </ActionForm>
  );
  return (
    <>
      {!usage.isConfirmed && (
        <Notice title="Stripe did not answer.">
          This is the plan as last heard of. A change will show once Stripe is back.
        </Notice>
      )}
      <UsageAlerts alerts={usage.alerts} />
      {planEndsAt && (
        <Notice title={`The ${title} plan is cancelled, and ends on ${formatDay(planEndsAt)}.`}>
          It then falls to Free, and nothing is deleted. An admin can renew it under Manage billing.
        </Notice>
      )}
      <PageHeading title="Usage" actions={portal}>
        {organization.name} is on the {title} plan. The month’s counts start again on{" "}
        {formatDay(usage.renewsAt)}, in UTC.
      </PageHeading>
      <LimitMeters usage={usage} />
      <UsageChart usage={usage} />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <RepositoriesPanel usage={usage} view={view} />
        <div className="space-y-4">
          <PlansTable usage={usage} />
          <PlacesPanel usage={usage} />
        </div>
      </div>
    </>
  );
}
