import { isBillingOn, readEvent } from "@proctor/billing";
import { organizationOfCustomer } from "@proctor/db";
import { trySyncPlan } from "./sync-plan.ts";

export { MAX_STRIPE_EVENT_BYTES } from "@proctor/billing";

export type StripeReceipt =
  | "followed"
  | "ignored"
  | "unsigned"
  | "malformed"
  | "unavailable"
  | "no-billing";

/** An event is only a hint to ask Stripe again, so a repeated or late one does no harm. */
export async function receiveStripeEvent(
  body: string,
  signature: string | null,
): Promise<StripeReceipt> {
  if (!isBillingOn()) return "no-billing";
  const event = await readEvent(body, signature);
  if (typeof event === "string") return event;
  const organizationId = event.customer && (await organizationOfCustomer(event.customer));
  if (!organizationId) return "ignored";
  return (await trySyncPlan(organizationId, 0)) ? "followed" : "unavailable";
}
