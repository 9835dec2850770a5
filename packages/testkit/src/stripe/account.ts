import { randomUUID } from "node:crypto";
import { Stripe } from "stripe";

export type Price = Pick<Stripe.Price, "id" | "lookup_key" | "unit_amount" | "metadata"> & {
  product: string;
};

export interface Subscription extends Pick<
  Stripe.Subscription,
  "id" | "status" | "created" | "cancel_at" | "cancel_at_period_end"
> {
  customer: string;
  items: { data: [Pick<Stripe.SubscriptionItem, "current_period_end"> & { price: Price }] };
}

export interface Checkout extends Pick<Stripe.Checkout.Session, "id" | "status" | "url"> {
  customer: string;
  success_url: string;
  price: Price;
}

export interface PortalConfiguration extends Stripe.BillingPortal.ConfigurationCreateParams {
  id: string;
}

export interface PortalSession extends Pick<Stripe.BillingPortal.Session, "id" | "url"> {
  customer: string;
  configuration: string;
  return_url: string;
}

/** Stripe's `invalid_request_error`. */
export class InvalidRequest extends Error {
  readonly code: string | undefined;

  constructor(message: string, code?: string) {
    super(message);
    this.code = code;
  }
}

const PERIOD_SECONDS = 30 * 24 * 60 * 60;

export function newId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll("-", "")}`;
}

export function byId<Item extends { id: string }>(items: Item[], id: string): Item {
  const item = items.find((each) => each.id === id);
  if (!item) throw new InvalidRequest(`No such object: '${id}'`, "resource_missing");
  return item;
}

/** Everything that one Stripe account holds, and what can happen to it. */
export class Account {
  url = "";
  readonly key = newId("sk_test");
  readonly webhookSecret = newId("whsec");
  readonly customers: (Pick<Stripe.Customer, "id" | "metadata"> & { name: string })[] = [];
  readonly prices: Price[] = [];
  readonly checkouts: Checkout[] = [];
  readonly subscriptions: Subscription[] = [];
  readonly configurations: PortalConfiguration[] = [];
  readonly portalSessions: PortalSession[] = [];
  /** The subscriptions whose unused time was credited. */
  readonly credited: string[] = [];
  readonly #events: string[] = [];

  /** The webhooks since the last call, signed now. The test decides when and whether they arrive. */
  takeEvents(): { body: string; signature: string }[] {
    return this.#events.splice(0).map((body) => ({ body, signature: this.sign(body) }));
  }

  sign(payload: string, timestamp = Math.floor(Date.now() / 1000)): string {
    const secret = this.webhookSecret;
    return Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp });
  }

  pay(checkout: Checkout): void {
    checkout.status = "complete";
    this.subscribe(checkout.customer, checkout.price);
    this.#emit("checkout.session.completed", checkout);
  }

  subscribe(customer: string, price: Price): Subscription {
    const created = Math.floor(Date.now() / 1000);
    const subscription: Subscription = {
      id: newId("sub"),
      customer,
      status: "active",
      created,
      cancel_at: null,
      cancel_at_period_end: false,
      items: { data: [{ price, current_period_end: created + PERIOD_SECONDS }] },
    };
    this.subscriptions.push(subscription);
    this.#emit("customer.subscription.created", subscription);
    return subscription;
  }

  change(subscription: Subscription, changes: Partial<Subscription>): Subscription {
    if (subscription.status === "canceled") throw new InvalidRequest("It has been canceled.");
    Object.assign(subscription, changes);
    const what = changes.status === "canceled" ? "deleted" : "updated";
    this.#emit(`customer.subscription.${what}`, subscription);
    return subscription;
  }

  #emit(type: Stripe.Event.Type, object: unknown): void {
    this.#events.push(
      JSON.stringify({ id: newId("evt"), object: "event", type, data: { object } }, null, 2),
    );
  }
}
