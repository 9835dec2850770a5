import { PLANS, type Subscription } from "@proctor/billing";
import type { OrganizationRow } from "@proctor/db";
import type { AuditEntry } from "../audit/record-event.ts";

/** What an organization's subscription comes to. */
export type Standing = Pick<OrganizationRow, "plan" | "paymentFailed" | "planEndsAt">;

const STATES: Subscription["state"][] = ["paid", "overdue", "unpaid", "dormant"];

/** The one to keep comes first: the best paid up, then the larger plan, then the older. */
export function bestFirst(subscriptions: Subscription[]): Subscription[] {
  return subscriptions.toSorted(
    (a, b) =>
      STATES.indexOf(a.state) - STATES.indexOf(b.state) ||
      PLANS[b.plan].dollarsAMonth - PLANS[a.plan].dollarsAMonth ||
      a.createdAt.getTime() - b.createdAt.getTime(),
  );
}

export function givesPlan({ state }: Subscription): boolean {
  return state === "paid" || state === "overdue";
}

export function standingOf(subscription: Subscription | null): Standing {
  const paymentFailed = subscription?.state === "overdue" || subscription?.state === "unpaid";
  return subscription && givesPlan(subscription)
    ? { plan: subscription.plan, paymentFailed, planEndsAt: subscription.endsAt }
    : { plan: "free", paymentFailed, planEndsAt: null };
}

/** For the audit log. */
export function changesBetween(
  before: Standing,
  after: Standing,
): Omit<AuditEntry, "organizationId">[] {
  const [from, to] = [PLANS[before.plan].title, PLANS[after.plan].title];
  const changes: Omit<AuditEntry, "organizationId">[] = [];
  if (from !== to) changes.push({ action: "plan.changed", subject: `${from} to ${to}` });
  if (after.paymentFailed && !before.paymentFailed) {
    changes.push({ action: "payment.failed", subject: after.plan === "free" ? from : to });
  }
  if (after.planEndsAt && !before.planEndsAt) {
    const day = after.planEndsAt.toISOString().slice(0, 10);
    changes.push({ action: "plan.cancelled", subject: `${to}, which ends on ${day}` });
  }
  if (before.planEndsAt && !after.planEndsAt && after.plan !== "free") {
    changes.push({ action: "plan.resumed", subject: to });
  }
  return changes;
}
