import { setTimeout as sleep } from "node:timers/promises";
import { startStripe } from "@proctor/testkit";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import {
  ForbiddenError,
  InvalidInputError,
  NotFoundError,
  addRepository,
  describeRepository,
  getOrganization,
  getRunReport,
  getUsage,
  givePlace,
  openPortal,
  receiveStripeEvent,
  setCap,
  startCheckout,
  startRun,
} from "../index.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { seedFinishedRun, seedMember, seedOrganization } from "../testing/seed.ts";
import { deliver, seedUse, subscribe } from "../testing/stripe-scene.ts";
import { endSubscription } from "./end-subscription.ts";
import { BillingUnavailableError } from "./with-billing.ts";

let scene, stripe, account, admin, id;
beforeAll(async () => {
  scene = await GitHubScene.start();
});
afterAll(() => scene.stop());
beforeEach(async () => {
  stripe = await startStripe();
  account = stripe.account;
  for (const [name, value] of Object.entries(stripe.env)) vi.stubEnv(name, value);
  admin = await seedOrganization();
  id = admin.organizationId;
});
afterEach(() => stripe[Symbol.asyncDispose]());

const sql = (text, ...values) => scene.services.sql(text, values);
const planOf = async (of = id) =>
  (await sql("SELECT plan FROM organizations WHERE id = $1", of))[0].plan;
const alertsOf = async () => (await getOrganization(admin, id)).alerts.map(({ kind }) => kind);
const statuses = () => account.subscriptions.map(({ status }) => status);
const logged = async () =>
  (
    await sql(
      `SELECT action || ': ' || subject AS line FROM audit_events
       WHERE organization_id = $1 AND actor = 'Stripe' ORDER BY created_at, id`,
      id,
    )
  ).map(({ line }) => line);

async function inPortal(choice) {
  expect(await stripe.press(await openPortal(admin, id), choice)).toBe(true);
}

async function change(subscription, changes) {
  account.change(subscription, changes);
  await deliver(stripe);
}

describe("Checkout", () => {
  test.each([
    ["team", 2900],
    ["business", 19_900],
  ])("sells %s at its price, and gives it only once it is paid", async (plan, cents) => {
    const url = await startCheckout(admin, id, plan);
    expect(account.checkouts).toMatchObject([{ price: { unit_amount: cents } }]);
    expect((await getUsage(admin, id, { isBackFromStripe: true })).plan).toBe("free");
    await stripe.press(url, "pay");
    expect(await deliver(stripe)).toEqual(["followed", "followed"]);
    expect(await planOf()).toBe(plan);
  });

  test.each(["free", "", "constructor"])("does not sell %j", async (plan) => {
    await expect(startCheckout(admin, id, plan)).rejects.toThrow(InvalidInputError);
    expect(account.customers).toEqual([]);
  });

  test("makes each price and the portal's configuration once, whoever is first", async () => {
    const other = await seedOrganization();
    stripe.beforeAnswer("GET /v1/prices", () => startCheckout(other, other.organizationId, "team"));
    await startCheckout(admin, id, "team");
    await openPortal(admin, id);
    await openPortal(other, other.organizationId);
    expect(account.prices.map(({ unit_amount }) => unit_amount)).toEqual([2900, 19_900]);
    expect(account.configurations).toHaveLength(1);
  });

  test("of several opened at once, only one can be paid", async () => {
    const plans = ["team", "business", "team"];
    const urls = await Promise.all(plans.map((plan) => startCheckout(admin, id, plan)));
    for (const url of urls) await stripe.press(url, "pay");
    expect(account.customers).toHaveLength(1);
    expect(statuses()).toEqual(["active"]);
  });

  test("leads to the portal if an earlier one is paid just as it is being closed", async () => {
    const first = await startCheckout(admin, id, "team");
    stripe.beforeAnswer("GET /v1/checkout/sessions", () => stripe.press(first, "pay"));
    expect(await startCheckout(admin, id, "business")).toContain("/portal/");
    expect(account.checkouts).toHaveLength(1);
    expect(await planOf()).toBe("team");
  });

  test("makes one customer when Stripe's answer is lost on the way", async () => {
    stripe.beforeAnswer("POST /v1/customers", async () => "lose");
    await subscribe(stripe, admin, "team");
    expect(account.customers).toHaveLength(1);
    expect(await planOf()).toBe("team");
  });

  test("replaces a customer whom Stripe does not know", async () => {
    await sql(
      "UPDATE organizations SET stripe_customer_id = $2 WHERE id = $1",
      id,
      `cus_${"0".repeat(32)}`,
    );
    await subscribe(stripe, admin, "team");
    expect(await planOf()).toBe("team");
  });
});

describe("webhooks", () => {
  test("are refused unless Stripe signed these very bytes lately", async () => {
    await stripe.press(await startCheckout(admin, id, "team"), "pay");
    const [{ body, signature }] = account.takeEvents();
    const old = account.sign(body, Math.floor(Date.now() / 1000) - 600);
    for (const [text, header] of [
      [body, null],
      [body, "nonsense"],
      [`${body} `, signature],
      [body, old],
    ]) {
      expect(await receiveStripeEvent(text, header)).toBe("unsigned");
    }
    expect(await receiveStripeEvent("{", account.sign("{"))).toBe("malformed");
    expect(await planOf()).toBe("free");
  });

  test("about no customer of ours are ignored", async () => {
    for (const object of [{ customer: "cus_other" }, { customer: null }, {}]) {
      const body = JSON.stringify({ data: { object } });
      expect(await receiveStripeEvent(body, account.sign(body))).toBe("ignored");
    }
  });

  test("backwards, repeated and all at once give the latest plan, and log it once", async () => {
    await stripe.press(await startCheckout(admin, id, "team"), "pay");
    await inPortal("Switch to $199 a month");
    const events = account.takeEvents().toReversed();
    const receipts = await Promise.all([...events, ...events].map((e) => deliver(stripe, [e])));
    expect(receipts.flat()).toEqual(Array(6).fill("followed"));
    expect(await planOf()).toBe("business");
    expect(await logged()).toEqual(["plan.changed: Free to Business"]);

    await change(account.subscriptions[0], { status: "canceled" });
    await deliver(stripe, events);
    expect(await planOf()).toBe("free");
  });

  test("a slow answer from Stripe does not overwrite a newer one", async () => {
    await stripe.press(await startCheckout(admin, id, "team"), "pay");
    const [created] = account.takeEvents();
    let newer = Promise.resolve();
    stripe.beforeAnswer("GET /v1/subscriptions", async () => {
      newer = change(account.subscriptions[0], { status: "canceled" });
      // Without the lock the newer one would finish here, and so be overwritten.
      await Promise.race([newer, sleep(500)]);
    });
    await deliver(stripe, [created]);
    await newer;
    expect(await planOf()).toBe("free");
  });

  test("while Stripe is away nothing changes, and each is to be sent again", async () => {
    account.change(await subscribe(stripe, admin, "team"), { status: "canceled" });
    const events = account.takeEvents();
    stripe.isAway = true;
    expect(await deliver(stripe, events)).toEqual(["unavailable"]);
    expect(await getUsage(admin, id, { isBackFromStripe: true })).toMatchObject({
      plan: "team",
      isConfirmed: false,
    });
    await expect(openPortal(admin, id)).rejects.toThrow(BillingUnavailableError);
    await expect(endSubscription(id)).rejects.toThrow(BillingUnavailableError);
    stripe.isAway = false;
    await deliver(stripe, events);
    expect(await planOf()).toBe("free");
  });

  test("that are lost are made up for on return from Stripe, and after an hour", async () => {
    await stripe.press(await startCheckout(admin, id, "team"), "pay");
    const reader = await seedMember(id, "reader");
    expect((await getUsage(reader, id, { isBackFromStripe: true })).plan).toBe("free");
    expect((await getUsage(admin, id, { isBackFromStripe: true })).plan).toBe("team");
    await inPortal("Switch to $199 a month");
    expect((await getUsage(admin, id)).plan).toBe("team");
    await sql("UPDATE organizations SET plan_checked_at = now() - interval '61 minutes'");
    expect((await getUsage(reader, id)).plan).toBe("business");
  });
});

describe("a subscription", () => {
  test("keeps its plan while a payment is retried, and loses it when Stripe gives up", async () => {
    const subscription = await subscribe(stripe, admin, "team");
    for (const [status, plan, alerts] of [
      ["past_due", "team", ["overdue"]],
      ["unpaid", "free", ["unpaid"]],
      ["active", "team", []],
      ["paused", "free", []],
    ]) {
      await change(subscription, { status });
      expect([await planOf(), await alertsOf()], status).toEqual([plan, alerts]);
    }
    expect((await logged()).slice(0, 3)).toEqual([
      "plan.changed: Free to Team",
      "payment.failed: Team",
      "plan.changed: Team to Free",
    ]);
  });

  test("that is unpaid ends, with no credit, when a new one is bought", async () => {
    await change(await subscribe(stripe, admin, "business"), { status: "unpaid" });
    await subscribe(stripe, admin, "team");
    expect([await planOf(), await alertsOf()]).toEqual(["team", []]);
    expect([statuses(), account.credited]).toEqual([["canceled", "active"], []]);
  });

  test("that doubles a larger one is cancelled and credited, and others' are left", async () => {
    const team = await subscribe(stripe, admin, "team");
    await openPortal(admin, id);
    account.subscribe(team.customer, account.prices[1]);
    account.subscribe(team.customer, { id: "price_support", metadata: {} });
    await deliver(stripe);
    expect(await planOf()).toBe("business");
    expect([statuses(), account.credited]).toEqual([["canceled", "active", "active"], [team.id]]);
  });

  test("cancelled in the portal lasts to its period's end, and can be renewed", async () => {
    const subscription = await subscribe(stripe, admin, "team");
    const end = new Date(subscription.items.data[0].current_period_end * 1000);
    for (const [choice, planEndsAt] of [
      ["Cancel", end],
      ["Renew", null],
      ["Cancel", end],
    ]) {
      await inPortal(choice);
      await deliver(stripe);
      expect(await getUsage(admin, id)).toMatchObject({ plan: "team", planEndsAt });
    }
    await change(subscription, { status: "canceled" });
    expect(await getUsage(admin, id)).toMatchObject({ plan: "free", planEndsAt: null });
    expect((await logged()).map((line) => line.split(":")[0])).toEqual([
      "plan.changed",
      "plan.cancelled",
      "plan.resumed",
      "plan.cancelled",
      "plan.changed",
    ]);
  });

  test("can be ended at once, and an open Checkout with it", async () => {
    await endSubscription(id);
    expect(account.customers).toEqual([]);
    const url = await startCheckout(admin, id, "team");
    await endSubscription(id);
    expect(await stripe.press(url, "pay")).toBe(false);
    await subscribe(stripe, admin, "team");
    await endSubscription(id);
    expect([statuses(), await planOf()]).toEqual([["canceled"], "free"]);
  });
});

describe("on GitHub", () => {
  async function payingTeam() {
    const team = await scene.installedTeam();
    const [{ id: organizationId }] = await sql(
      "SELECT id FROM organizations WHERE name = $1",
      team.org,
    );
    const owner = { ...(await scene.signIn(team.owner)), organizationId };
    return { ...team, organizationId, subscription: await subscribe(stripe, owner, "team") };
  }

  test("uninstalling the App cancels at the period's end, once Stripe can be told", async () => {
    const { installation, subscription, organizationId } = await payingTeam();
    stripe.isAway = true;
    await installation.delete();
    await scene.settle();
    expect(subscription.cancel_at_period_end).toBe(false);
    stripe.isAway = false;
    await scene.waitOut();
    expect(subscription).toMatchObject({ status: "active", cancel_at_period_end: true });
    expect(
      await sql("SELECT plan, plan_ends_at FROM organizations WHERE id = $1", organizationId),
    ).toEqual([{ plan: "team", plan_ends_at: expect.any(Date) }]);
  });

  test("a lost webhook is made up for within a day, with nobody looking", async () => {
    const { org, subscription, organizationId } = await payingTeam();
    account.change(subscription, { status: "canceled" });
    await sql("UPDATE organizations SET plan_checked_at = now() - interval '25 hours'");
    await scene.reconcile(org);
    expect(await planOf(organizationId)).toBe("free");
  });
});

test("an upgrade admits the runs that were waiting", async () => {
  await sql("UPDATE organizations SET runs_at_once = NULL WHERE id = $1", id);
  const admitted = async () =>
    (await sql("SELECT FROM steps WHERE organization_id = $1 AND status = 'admitted'", id)).length;
  await subscribe(stripe, admin, "team");
  for (const source of ["/srv/a", "/srv/b", "/srv/c", "/srv/d", "/srv/e"]) {
    await addRepository(admin, { organizationId: id, source });
  }
  const before = await admitted();
  await inPortal("Switch to $199 a month");
  await deliver(stripe);
  expect([before, await admitted()]).toEqual([4, 5]);
});

test("a downgrade deletes nothing, and only refuses new runs past the smaller plan", async () => {
  const subscription = await subscribe(stripe, admin, "business");
  const report = reportOf({ "a.py": [mutant("f", "Survived")] });
  const first = await seedFinishedRun(admin, { report }, { source: "/srv/first" });
  const second = await seedFinishedRun(admin, { report }, { source: "/srv/second" });
  await seedUse(second, 60);
  await setCap(admin, id, { repositoryId: second.repositoryId, minutes: "9000" });
  const tables = await sql(`SELECT table_name AS name FROM information_schema.columns
    WHERE column_name = 'organization_id' AND table_name <> 'audit_events'`);
  const everything = () =>
    sql(
      tables
        .map(({ name }) => `SELECT to_jsonb(t) FROM ${name} t WHERE organization_id = $1`)
        .join(" UNION ALL ") + " ORDER BY 1",
      id,
    );
  const before = await everything();
  expect(before.length).toBeGreaterThan(10);

  await change(subscription, { status: "canceled" });
  expect(await planOf()).toBe("free");
  expect(await everything()).toEqual(before);
  expect(await getRunReport(admin, second.runId)).toBeTruthy();
  expect((await startRun(admin, second)).failure).toMatchObject({ kind: "plan-limit" });
  expect((await startRun(admin, first)).status).toBe("queued");
  await subscribe(stripe, admin, "team");
  expect((await startRun(admin, second)).status).toBe("queued");
});

describe.each([
  ["getUsage", "reader", (viewer) => getUsage(viewer, id)],
  ["startCheckout", "admin", (viewer) => startCheckout(viewer, id, "team")],
  ["openPortal", "admin", (viewer) => openPortal(viewer, id)],
  ["setCap", "admin", (viewer, repositoryId) => setCap(viewer, id, { repositoryId, minutes: "5" })],
  ["givePlace", "admin", (viewer, repositoryId) => givePlace(viewer, id, { repositoryId })],
])("%s", (_, role, call) => {
  test("needs its role, and a Stripe key", async () => {
    const { run } = await addRepository(admin, { organizationId: id, source: "/srv/shop" });
    const as = (viewer) => call(viewer, run.repositoryId);
    await expect(as(await seedOrganization())).rejects.toThrow(NotFoundError);
    await expect(as({ userId: null })).rejects.toThrow(NotFoundError);
    if (role === "admin") {
      await expect(as(await seedMember(id, "writer"))).rejects.toThrow(ForbiddenError);
    }
    expect(account.customers).toEqual([]);
    await as(await seedMember(id, role));
    vi.stubEnv("STRIPE_SECRET_KEY", " ");
    await expect(as(admin)).rejects.toThrow(NotFoundError);
  });
});

test("with no Stripe key there is no limit, no alert and no webhook", async () => {
  const subscription = await subscribe(stripe, admin, "team");
  vi.stubEnv("STRIPE_SECRET_KEY", "");
  const used = await seedFinishedRun(admin, { report: reportOf({}) });
  await seedUse(used, 100_000 * 60);
  expect((await startRun(admin, used)).status).toBe("queued");
  expect((await describeRepository(admin, used.repositoryId)).alerts).toEqual([]);
  expect(await receiveStripeEvent("{}", account.sign("{}"))).toBe("no-billing");
  await endSubscription(id);
  expect(subscription.status).toBe("active");
});
