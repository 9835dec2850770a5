import { z } from "zod";
import { withStripe } from "./client.ts";
import { stripeSettings } from "./settings.ts";

export const MAX_STRIPE_EVENT_BYTES = 1024 * 1024;

const aboutCustomer = z.object({ data: z.object({ object: z.object({ customer: z.string() }) }) });

/** Takes only the customer from an event, so neither its order nor its API version matters. */
export function readEvent(
  body: string,
  signature: string | null,
): Promise<{ customer: string | null } | "unsigned" | "malformed"> {
  return withStripe(async ({ webhooks, errors }) => {
    try {
      const event = webhooks.constructEvent(body, signature ?? "", stripeSettings().webhookSecret);
      return { customer: aboutCustomer.safeParse(event).data?.data.object.customer ?? null };
    } catch (error) {
      return error instanceof errors.StripeSignatureVerificationError ? "unsigned" : "malformed";
    }
  });
}
