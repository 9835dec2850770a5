import type { Stripe } from "stripe";
import { stripeSettings } from "./settings.ts";

/** Stripe could not be reached, or refused the request. */
export class StripeFailure extends Error {
  override readonly name = "StripeFailure";
}

/** A page may be waiting. */
const TIMEOUT_MS = 8000;

/** The SDK is large, so a service with no billing never loads it. */
export async function withStripe<T>(work: (stripe: Stripe) => Promise<T>): Promise<T> {
  const { Stripe } = await import("stripe");
  const { key, apiUrl } = stripeSettings();
  const { protocol, hostname, port } = new URL(apiUrl);
  const isPlain = protocol === "http:";
  const stripe = new Stripe(key, {
    protocol: isPlain ? "http" : "https",
    host: hostname,
    port: port || (isPlain ? 80 : 443),
    timeout: TIMEOUT_MS,
    // The SDK sends a retry with the first try's idempotency key.
    maxNetworkRetries: 1,
    telemetry: false,
  });
  try {
    return await work(stripe);
  } catch (error) {
    if (!(error instanceof Stripe.errors.StripeError)) throw error;
    throw new StripeFailure(error.message, { cause: error });
  }
}

/** Null where Stripe finds the request invalid: for that reason alone, if a `code` is given. */
export async function unlessRefused<T>(
  stripe: Stripe,
  request: Promise<T>,
  code?: "resource_missing",
): Promise<T | null> {
  try {
    return await request;
  } catch (error) {
    const isRefusal = error instanceof stripe.errors.StripeInvalidRequestError;
    if (isRefusal && (!code || error.code === code)) return null;
    throw error;
  }
}

export function allOf<Item>(list: Stripe.ApiListPromise<Item>): Promise<Item[]> {
  return list.autoPagingToArray({ limit: 10_000 });
}
