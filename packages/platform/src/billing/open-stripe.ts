import {
  PAID_PLANS,
  PLANS,
  createCheckout,
  createCustomer,
  createPortalSession,
  customerExists,
  expireCheckouts,
} from "@proctor/billing";
import { withTenant, type OrganizationRow } from "@proctor/db";
import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { serviceUrl } from "../app/service-url.ts";
import { recordEvent } from "../audit/record-event.ts";
import { followStripe } from "./sync-plan.ts";
import { withBilling } from "./with-billing.ts";
import { withPlan } from "./with-plan.ts";

/**
 * Returns where to go to buy the plan: Checkout, or the portal if one is paid for already. Only
 * the newest Checkout can be paid, so there are never two subscriptions.
 */
export async function startCheckout(
  viewer: Viewer,
  organizationId: string,
  wanted: string,
): Promise<string> {
  const plan = await withPlan(viewer, "admin", organizationId, async (tx) => {
    const name = PAID_PLANS.find((each) => each === wanted);
    if (!name) throw new InvalidInputError("That is not a plan that can be bought.");
    const subject = PLANS[name].title;
    await recordEvent(tx, viewer, { organizationId, action: "plan.chosen", subject });
    return name;
  });
  return withBilling(organizationId, async (organization) => {
    const customer = await customerOf(organization);
    const returnUrl = returnUrlOf(organizationId);
    await expireCheckouts(customer);
    const standing = await followStripe({ ...organization, stripeCustomerId: customer });
    return standing.plan === "free"
      ? createCheckout({ customer, plan, returnUrl })
      : createPortalSession(customer, returnUrl);
  });
}

/** Returns the address of Stripe's customer portal. */
export async function openPortal(viewer: Viewer, organizationId: string): Promise<string> {
  await withPlan(viewer, "admin", organizationId, (tx) =>
    recordEvent(tx, viewer, { organizationId, action: "portal.opened", subject: "Billing" }),
  );
  return withBilling(organizationId, async (organization) =>
    createPortalSession(await customerOf(organization), returnUrlOf(organizationId)),
  );
}

/** The page asks Stripe on seeing `from`, so that it need not wait for the webhook. */
function returnUrlOf(organizationId: string): string {
  return `${serviceUrl()}/organizations/${organizationId}/usage?from=stripe`;
}

/** It is stored before anything can be paid, so every event finds its organization. */
async function customerOf(organization: OrganizationRow): Promise<string> {
  const { id, stripeCustomerId: known } = organization;
  if (known && (await customerExists(known))) return known;
  const stripeCustomerId = await createCustomer(organization);
  await withTenant(id, (tx) =>
    tx.organization.update({ where: { id }, data: { stripeCustomerId } }),
  );
  return stripeCustomerId;
}
