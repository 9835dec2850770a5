import { cancelNow, expireCheckouts, isBillingOn, listSubscriptions } from "@proctor/billing";
import { followStripe } from "./sync-plan.ts";
import { withBilling } from "./with-billing.ts";

/**
 * Cancels at once, with no refund, and closes any Checkout that is open. Call it outside any
 * transaction. If it throws `BillingUnavailableError`, the organization may still be charged.
 */
export async function endSubscription(organizationId: string): Promise<void> {
  if (!isBillingOn()) return;
  await withBilling(organizationId, async (organization) => {
    const customer = organization.stripeCustomerId;
    if (!customer) return;
    await expireCheckouts(customer);
    for (const { id } of await listSubscriptions(customer)) await cancelNow(id, { credit: false });
    await followStripe(organization);
  });
}
