import { escapeHtml, page, redirect } from "../github/web/page.ts";
import { byId, type Account, type Price } from "./account.ts";

/** `choice` is the button that was pressed, if one was. */
type Page = (account: Account, id: string, choice: string | null) => Response;

function button(choice: string, label: string): string {
  return `<form method="post"><button name="choice" value="${choice}">${label}</button></form>`;
}

function amountOf({ unit_amount }: Price): string {
  return `$${Number(unit_amount) / 100} a month`;
}

const checkoutPage: Page = (account, id, choice) => {
  const checkout = byId(account.checkouts, id);
  if (checkout.status !== "open") return page(`This session is ${checkout.status}`);
  if (choice !== "pay") return page("Checkout", button("pay", `Pay ${amountOf(checkout.price)}`));
  account.pay(checkout);
  return redirect(checkout.success_url, {});
};

/** Offers what its configuration allows, and no more. */
const portalPage: Page = (account, id, choice) => {
  const session = byId(account.portalSessions, id);
  const { features } = byId(account.configurations, session.configuration);
  const back = `<a href="${escapeHtml(session.return_url)}">Return to Proctor</a>`;
  const subscription = account.subscriptions.find(
    ({ customer, status }) => customer === session.customer && status !== "canceled",
  );
  if (!subscription) return page("Billing", back);

  const [item] = subscription.items.data;
  const offers = new Map<string, Partial<typeof subscription>>();
  if (subscription.cancel_at) offers.set("Renew", { cancel_at: null });
  else if (features.subscription_cancel?.enabled) {
    offers.set("Cancel", { cancel_at: item.current_period_end });
  }
  const { enabled, products } = features.subscription_update ?? {};
  for (const { prices } of (enabled && products) || []) {
    for (const price of prices.map((each) => byId(account.prices, each))) {
      offers.set(`Switch to ${amountOf(price)}`, { items: { data: [{ ...item, price }] } });
    }
  }
  if (choice === null) {
    return page("Billing", [...offers.keys()].map((each) => button(each, each)).join("") + back);
  }
  const changes = offers.get(choice);
  if (!changes) throw new Error(`The portal does not offer "${choice}".`);
  account.change(subscription, changes);
  return redirect(session.url, {});
};

export const PAGES: Record<string, Page> = {
  "/checkout/:id": checkoutPage,
  "/portal/:id": portalPage,
};
