import type { Stripe } from "stripe";
import { z } from "zod";
import { InvalidRequest, byId, newId, type Account, type Checkout } from "./account.ts";

/** Throws a `ZodError` for a parameter that it does not know. */
type Handler = (params: unknown, id: string) => unknown;

const { strictObject: only, string, literal, array } = z;
const flag = z.stringbool();
const count = z.coerce.number().int().positive();
const metadata = z.record(string(), string());
const switched = only({ enabled: flag });

const features = only({
  customer_update: switched.extend({
    allowed_updates: array(z.enum(["name", "email", "address", "tax_id"])),
  }),
  invoice_history: switched,
  payment_method_update: switched,
  subscription_cancel: switched.extend({ mode: literal("at_period_end") }),
  subscription_update: switched.extend({
    default_allowed_updates: array(literal("price")),
    proration_behavior: literal("always_invoice"),
    products: array(
      only({ product: string(), prices: array(string()), adjustable_quantity: switched }),
    ),
  }),
}) satisfies z.ZodType<Stripe.BillingPortal.ConfigurationCreateParams.Features>;

/** Takes only a schema whose result the SDK would accept as these parameters. */
function taking<Sdk>() {
  return <Params extends Sdk>(
    schema: z.ZodType<Params>,
    answer: (params: Params, id: string) => unknown,
  ): Handler =>
    (params, id) =>
      answer(schema.parse(params), id);
}

function listOf<Item>(data: Item[]): Omit<Stripe.ApiList<Item>, "url"> {
  return { object: "list", data: data.toReversed(), has_more: false };
}

function added<Item>(items: Item[], item: Item): Item {
  items.push(item);
  return item;
}

/** By method and path, with `:id` for an object's id. */
export function apiRoutes(account: Account): Record<string, Handler> {
  const { customers, prices, checkouts, subscriptions, configurations } = account;
  const ownedBy = <Item extends { customer: string }>(items: Item[], customer: string): Item[] => {
    byId(customers, customer);
    return items.filter((each) => each.customer === customer);
  };
  return {
    "POST /v1/customers": taking<Stripe.CustomerCreateParams>()(
      only({ name: string(), metadata }),
      (params) => added(customers, { id: newId("cus"), ...params }),
    ),
    "GET /v1/customers/:id": taking()(only({}), (_, id) => byId(customers, id)),

    "GET /v1/prices": taking<Stripe.PriceListParams>()(
      only({ lookup_keys: array(string()), active: flag }),
      ({ lookup_keys }) =>
        listOf(prices.filter(({ lookup_key }) => lookup_keys.includes(lookup_key ?? ""))),
    ),
    "POST /v1/prices": taking<Stripe.PriceCreateParams>()(
      only({
        lookup_key: string(),
        currency: literal("usd"),
        unit_amount: count,
        recurring: only({ interval: literal("month") }),
        product_data: only({ name: string() }),
        metadata,
      }),
      (params) => {
        if (prices.some(({ lookup_key }) => lookup_key === params.lookup_key)) {
          throw new InvalidRequest("A price already uses that lookup key.");
        }
        return added(prices, { id: newId("price"), product: newId("prod"), ...params });
      },
    ),

    "POST /v1/checkout/sessions": taking<Stripe.Checkout.SessionCreateParams>()(
      only({
        mode: literal("subscription"),
        customer: string(),
        line_items: z.tuple([only({ price: string(), quantity: count.max(1) })]),
        success_url: z.url(),
        cancel_url: z.url(),
      }),
      ({ customer, line_items: [{ price }], success_url }) => {
        const id = newId("cs");
        return added<Checkout>(checkouts, {
          id,
          url: `${account.url}/checkout/${id}`,
          status: "open",
          customer: byId(customers, customer).id,
          price: byId(prices, price),
          success_url,
        });
      },
    ),
    "GET /v1/checkout/sessions": taking<Stripe.Checkout.SessionListParams>()(
      only({ customer: string(), status: literal("open") }),
      ({ customer, status }) =>
        listOf(ownedBy(checkouts, customer).filter((each) => each.status === status)),
    ),
    "POST /v1/checkout/sessions/:id/expire": taking()(only({}), (_, id) => {
      const checkout = byId(checkouts, id);
      if (checkout.status !== "open") throw new InvalidRequest("Only an open session can expire.");
      return Object.assign(checkout, { status: "expired" });
    }),

    "GET /v1/subscriptions": taking<Stripe.SubscriptionListParams>()(
      only({ customer: string() }),
      ({ customer }) =>
        listOf(ownedBy(subscriptions, customer).filter(({ status }) => status !== "canceled")),
    ),
    "POST /v1/subscriptions/:id": taking<Stripe.SubscriptionUpdateParams>()(
      only({ cancel_at_period_end: flag }),
      (params, id) => account.change(byId(subscriptions, id), params),
    ),
    "DELETE /v1/subscriptions/:id": taking<Stripe.SubscriptionCancelParams>()(
      only({ prorate: flag, invoice_now: flag }),
      ({ prorate, invoice_now }, id) => {
        if (prorate && invoice_now) account.credited.push(id);
        return account.change(byId(subscriptions, id), { status: "canceled" });
      },
    ),

    "GET /v1/billing_portal/configurations": taking<Stripe.BillingPortal.ConfigurationListParams>()(
      only({ active: flag }),
      () => listOf(configurations),
    ),
    "POST /v1/billing_portal/configurations":
      taking<Stripe.BillingPortal.ConfigurationCreateParams>()(
        only({ name: string(), metadata, features }),
        (params) => added(configurations, { id: newId("bpc"), ...params }),
      ),
    "POST /v1/billing_portal/sessions": taking<Stripe.BillingPortal.SessionCreateParams>()(
      only({ customer: string(), configuration: string(), return_url: z.url() }),
      (params) => {
        byId(customers, params.customer);
        byId(configurations, params.configuration);
        const id = newId("bps");
        return added(account.portalSessions, { id, url: `${account.url}/portal/${id}`, ...params });
      },
    ),
  };
}
