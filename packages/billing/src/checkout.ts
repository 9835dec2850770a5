import { StripeFailure, allOf, unlessRefused, withStripe } from "./client.ts";
import type { PaidPlanName } from "./plans.ts";
import { priceOf } from "./prices.ts";

/** Returns the address of the page on which to pay. */
export function createCheckout(order: {
  customer: string;
  plan: PaidPlanName;
  returnUrl: string;
}): Promise<string> {
  return withStripe(async (stripe) => {
    const { url } = await stripe.checkout.sessions.create({
      mode: "subscription",
      customer: order.customer,
      line_items: [{ price: (await priceOf(stripe, order.plan)).id, quantity: 1 }],
      success_url: order.returnUrl,
      cancel_url: order.returnUrl,
    });
    if (!url) throw new StripeFailure("The Checkout session has no address.");
    return url;
  });
}

/** Afterwards none can be paid. One may have been just before, so read the subscriptions next. */
export function expireCheckouts(customer: string): Promise<void> {
  return withStripe(async (stripe) => {
    const { sessions } = stripe.checkout;
    const open = allOf(sessions.list({ customer, status: "open" }));
    for (const { id } of (await unlessRefused(stripe, open, "resource_missing")) ?? []) {
      await unlessRefused(stripe, sessions.expire(id));
    }
  });
}
