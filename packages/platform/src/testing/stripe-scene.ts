import { randomUUID } from "node:crypto";
import { withTenant } from "@proctor/db";
import type { StripeStandIn } from "@proctor/testkit";
import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { startCheckout } from "../billing/open-stripe.ts";
import { receiveStripeEvent, type StripeReceipt } from "../billing/receive-stripe-event.ts";
import { monthOf } from "../ledger/month.ts";

/** One after another, as Stripe sent them unless others are given. */
export async function deliver(
  stripe: StripeStandIn,
  events = stripe.account.takeEvents(),
): Promise<StripeReceipt[]> {
  const receipts: StripeReceipt[] = [];
  for (const { body, signature } of events) {
    receipts.push(await receiveStripeEvent(body, signature));
  }
  return receipts;
}

/** Pays in Checkout and lets the webhooks arrive. Returns Stripe's record of the subscription. */
export async function subscribe(
  stripe: StripeStandIn,
  admin: Viewer & { organizationId: string },
  plan: string,
) {
  await stripe.press(await startCheckout(admin, admin.organizationId, plan), "pay");
  await deliver(stripe);
  return found(stripe.account.subscriptions.at(-1));
}

/** What a run leaves in the ledger, with no run. */
export async function seedUse(
  owner: { organizationId: string; repositoryId: string },
  seconds: number,
  { at = new Date(), agentRuns = 0 } = {},
): Promise<void> {
  const { organizationId, repositoryId } = owner;
  const entry = { runId: randomUUID(), month: monthOf(at), createdAt: at, seconds, agentRuns };
  await withTenant(organizationId, (tx) =>
    tx.usageEntry.create({ data: { organizationId, repositoryId, kind: "used", ...entry } }),
  );
}
