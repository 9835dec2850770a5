import { MAX_STRIPE_EVENT_BYTES, type StripeReceipt, receiveStripeEvent } from "@proctor/platform";
import getStream, { MaxBufferError } from "get-stream";

/** Stripe sends an event again, for three days, until it gets a 2xx. */
const STATUS: Record<StripeReceipt, number> = {
  followed: 200,
  ignored: 200,
  malformed: 400,
  unsigned: 401,
  "no-billing": 404,
  unavailable: 503,
};

export async function POST({ headers, body }: Request): Promise<Response> {
  try {
    const text = body ? await getStream(body, { maxBuffer: MAX_STRIPE_EVENT_BYTES }) : "";
    const result = await receiveStripeEvent(text, headers.get("stripe-signature"));
    return Response.json({ result }, { status: STATUS[result] });
  } catch (error) {
    if (!(error instanceof MaxBufferError)) throw error;
    return Response.json({ result: "too-large" }, { status: 413 });
  }
}
