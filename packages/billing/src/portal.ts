import type { Stripe } from "stripe";
import { allOf, withStripe } from "./client.ts";
import { PAID_PLANS } from "./plans.ts";
import { priceOf } from "./prices.ts";

/** Returns the address of the customer portal, which is good for a few minutes. */
export function createPortalSession(customer: string, returnUrl: string): Promise<string> {
  return withStripe(async (stripe) => {
    const configuration = (await portalConfiguration(stripe)).id;
    const { sessions } = stripe.billingPortal;
    return (await sessions.create({ customer, configuration, return_url: returnUrl })).url;
  });
}

/** The one that offers today's prices, which is made on first use. */
async function portalConfiguration(stripe: Stripe): Promise<Stripe.BillingPortal.Configuration> {
  const prices = await Promise.all(PAID_PLANS.map((plan) => priceOf(stripe, plan)));
  const offer = prices.map(({ id }) => id).join(" ");
  const { configurations } = stripe.billingPortal;
  const all = await allOf(configurations.list({ active: true }));
  return (
    all.find(({ metadata }) => metadata?.proctor_prices === offer) ??
    configurations.create({
      name: "Proctor",
      metadata: { proctor_prices: offer },
      features: {
        customer_update: { enabled: true, allowed_updates: ["name", "email", "address", "tax_id"] },
        invoice_history: { enabled: true },
        payment_method_update: { enabled: true },
        subscription_cancel: { enabled: true, mode: "at_period_end" },
        subscription_update: {
          enabled: true,
          default_allowed_updates: ["price"],
          // Left for the next invoice, an upgrade could be used and cancelled before it is paid.
          proration_behavior: "always_invoice",
          products: prices.map(({ id, product }) => ({
            product: typeof product === "string" ? product : product.id,
            prices: [id],
            adjustable_quantity: { enabled: false },
          })),
        },
      },
    })
  );
}
