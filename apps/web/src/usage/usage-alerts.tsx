import type { UsageAlert } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Notice } from "../controls/notice.tsx";
import { formatDay } from "../wording/quantities.ts";

interface Props {
  alerts: UsageAlert[];
  /** Left out on the usage page, which needs no link to itself. */
  organizationId?: string;
}

export function UsageAlerts({ alerts, organizationId }: Props): ReactNode {
  return alerts.map((alert) => {
    const [title, advice] = wordsOf(alert);
    return (
      <Notice key={alert.kind} title={title}>
        {advice}{" "}
        {organizationId && (
          <Link href={`/organizations/${organizationId}/usage`} prefetch={false} className="link">
            See usage
          </Link>
        )}
      </Notice>
    );
  });
}

const FIXED = {
  overdue: [
    "The last payment failed.",
    "The plan stays while Stripe tries again. An admin can update the payment method.",
  ],
  unpaid: [
    "The plan is Free, since a payment failed.",
    "Nothing was deleted. An admin can pay the invoice, or choose a plan again.",
  ],
  unplaced: [
    "The plan’s places for private repositories are all taken.",
    "This one gets no new runs until an admin gives it a place, or changes the plan.",
  ],
} as const;

const COUNTED = {
  minutes: ["the plan’s worker minutes", "new runs", "changes the plan"],
  agentRuns: ["the plan’s repair, heal and room runs", "such runs", "changes the plan"],
  cap: ["this repository’s capped minutes", "its new runs", "raises the cap"],
} as const;

function wordsOf(alert: UsageAlert): readonly [title: string, advice: string] {
  if (!("percent" in alert)) return FIXED[alert.kind];
  const [what, runs, remedy] = COUNTED[alert.kind];
  const refused = `refuses ${runs} until ${formatDay(alert.renewsAt)}, or until an admin ${remedy}.`;
  return alert.isReached
    ? [`All of ${what} for this month are used up.`, `Proctor ${refused}`]
    : [`${alert.percent}% of ${what} for this month are used.`, `At the limit, Proctor ${refused}`];
}
