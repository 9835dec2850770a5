import { MAX_STRIPE_EVENT_BYTES, type StripeReceipt, receiveStripeEvent } from "@proctor/platform";
import { readBody } from "../../../../limits/read-body.ts";

/** Stripe sends an event again, for three days, until it gets a 2xx. */
const STATUS: Record<StripeReceipt, number> = {
  followed: 200,
  ignored: 200,
  malformed: 400,
  unsigned: 401,
  "no-billing": 404,
  unavailable: 503,
};

export async function POST(request: Request): Promise<Response> {
  const body = await readBody(request, MAX_STRIPE_EVENT_BYTES);
  if (body === null) return Response.json({ result: "too-large" }, { status: 413 });
  const result = await receiveStripeEvent(body.toString(), request.headers.get("stripe-signature"));
  return Response.json({ result }, { status: STATUS[result] });
}
