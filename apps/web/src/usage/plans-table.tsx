import { PAID_PLANS, PLANS, type Limits, type PlanName, type Usage } from "@proctor/platform";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { FiguresTable } from "../controls/figures-table.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { openPortalAction, startCheckoutAction } from "./actions.ts";
import { LIMIT_NAMES, formatLimit } from "./usage-text.ts";

const NAMES: PlanName[] = ["free", ...PAID_PLANS];
const LIMITS = Object.keys(LIMIT_NAMES) as (keyof Limits)[];

export function PlansTable({ usage }: { usage: Usage }): ReactNode {
  const row = (heading: string, cellOf: (plan: PlanName) => string) => (
    <tr key={heading}>
      <th scope="row">{heading}</th>
      {NAMES.map((plan) => (
        <td key={plan} className={plan === usage.plan ? "bg-accent-soft" : undefined}>
          {cellOf(plan)}
        </td>
      ))}
    </tr>
  );
  return (
    <Panel title="Plans" aside={`Yours is ${PLANS[usage.plan].title}`}>
      <FiguresTable label="Plans" headings={["Plan", ...NAMES.map((plan) => PLANS[plan].title)]}>
        {row("Price a month", (plan) => `$${PLANS[plan].dollarsAMonth}`)}
        {LIMITS.map((limit) =>
          row(LIMIT_NAMES[limit], (plan) => formatLimit(PLANS[plan].limits[limit])),
        )}
      </FiguresTable>
      <div className="flex flex-wrap items-start justify-end gap-2 border-t px-4 py-3">
        <PlanButtons usage={usage} />
      </div>
    </Panel>
  );
}

function PlanButtons({ usage: { organization, role, plan } }: { usage: Usage }): ReactNode {
  const organizationId = organization.id;
  if (role !== "admin") {
    return <p className="text-muted">An admin of all the repositories can change the plan.</p>;
  }
  if (plan !== "free") {
    return (
      <ActionForm action={openPortalAction} fields={{ organizationId }} className="space-y-1">
        <SubmitButton>Change or cancel the plan</SubmitButton>
      </ActionForm>
    );
  }
  return PAID_PLANS.map((each, index) => (
    <ActionForm
      key={each}
      action={startCheckoutAction}
      fields={{ organizationId, plan: each }}
      className="space-y-1"
    >
      <SubmitButton className={index === 0 ? "button-primary" : ""}>
        Upgrade to {PLANS[each].title}
      </SubmitButton>
    </ActionForm>
  ));
}
