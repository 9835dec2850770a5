import type { Stripe } from "stripe";
import { PAID_PLANS, PLANS, type PaidPlanName } from "./plans.ts";

/**
 * The plan's price, which is made on first use. Its lookup key holds the amount, so a new amount
 * makes a new price, and those who subscribed keep the old one.
 */
export async function priceOf(stripe: Stripe, plan: PaidPlanName): Promise<Stripe.Price> {
  const { title, dollarsAMonth } = PLANS[plan];
  const cents = Math.round(dollarsAMonth * 100);
  const key = `proctor_${plan}_${cents}_usd_monthly`;
  const find = async () => (await stripe.prices.list({ lookup_keys: [key], active: true })).data[0];
  const existing = await find();
  if (existing) return existing;
  try {
    return await stripe.prices.create({
      lookup_key: key,
      currency: "usd",
      unit_amount: cents,
      recurring: { interval: "month" },
      product_data: { name: `Proctor ${title}` },
      metadata: { proctor_plan: plan },
    });
  } catch (error) {
    // Stripe gives a lookup key to one price only, and another request may have been first.
    const winner = await find();
    if (winner) return winner;
    throw error;
  }
}

/** Undefined for something else that the Stripe account sells. */
export function planOf(price: Stripe.Price): PaidPlanName | undefined {
  return PAID_PLANS.find((plan) => plan === price.metadata.proctor_plan);
}
