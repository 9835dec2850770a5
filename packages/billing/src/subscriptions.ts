import type { Stripe } from "stripe";
import { allOf, unlessRefused, withStripe } from "./client.ts";
import type { PaidPlanName } from "./plans.ts";
import { planOf } from "./prices.ts";

export interface Subscription {
  id: string;
  plan: PaidPlanName;
  /** Stripe still tries to collect what is `overdue`. One that is `dormant` has no payment due. */
  state: "paid" | "overdue" | "unpaid" | "dormant";
  createdAt: Date;
  /** Null while it renews. */
  endsAt: Date | null;
}

const ENDED = new Set<Stripe.Subscription.Status>(["canceled", "incomplete_expired"]);
const STATES: Partial<Record<Stripe.Subscription.Status, Subscription["state"]>> = {
  active: "paid",
  trialing: "paid",
  past_due: "overdue",
  unpaid: "unpaid",
};

/** The customer's subscriptions to Proctor that have not ended. */
export function listSubscriptions(customer: string): Promise<Subscription[]> {
  return withStripe(async (stripe) => {
    const all = allOf(stripe.subscriptions.list({ customer }));
    return ((await unlessRefused(stripe, all, "resource_missing")) ?? [])
      .filter(({ status }) => !ENDED.has(status))
      .flatMap((each) => toSubscription(each) ?? []);
  });
}

/** With `credit`, the time that was paid for and not used goes to the customer's balance. */
export async function cancelNow(id: string, { credit }: { credit: boolean }): Promise<void> {
  await withStripe((stripe) =>
    stripe.subscriptions.cancel(id, { prorate: credit, invoice_now: credit }),
  );
}

export function cancelAtPeriodEnd(id: string): Promise<Subscription | null> {
  return withStripe(async (stripe) =>
    toSubscription(await stripe.subscriptions.update(id, { cancel_at_period_end: true })),
  );
}

function toSubscription(subscription: Stripe.Subscription): Subscription | null {
  const { id, status, created, items, cancel_at, cancel_at_period_end } = subscription;
  for (const { price, current_period_end } of items.data) {
    const plan = planOf(price);
    if (!plan) continue;
    // The portal sets only `cancel_at`, under flexible billing.
    const end = cancel_at ?? (cancel_at_period_end ? current_period_end : null);
    return {
      id,
      plan,
      state: STATES[status] ?? "dormant",
      createdAt: new Date(created * 1000),
      endsAt: end === null ? null : new Date(end * 1000),
    };
  }
  return null;
}
