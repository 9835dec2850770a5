import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import {
  ForbiddenError,
  InvalidInputError,
  NotFoundError,
  describeRepository,
  getUsage,
  givePlace,
  setCap,
  startRun,
} from "../index.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { seedOrganization } from "../testing/seed.ts";
import { seedUse } from "../testing/stripe-scene.ts";

let scene, admin, id;
beforeAll(async () => {
  // No organization here is a customer, so Stripe is never asked.
  vi.stubEnv("STRIPE_SECRET_KEY", "sk_test_unused");
  scene = await GitHubScene.start();
});
afterAll(() => scene.stop());
beforeEach(async () => {
  admin = await seedOrganization();
  id = admin.organizationId;
});
afterEach(() => vi.useRealTimers());

const sql = (text, ...values) => scene.services.sql(text, values);
const setPlan = (plan) => sql("UPDATE organizations SET plan = $2 WHERE id = $1", id, plan);
const alertsOf = async ({ repositoryId }) => (await describeRepository(admin, repositoryId)).alerts;
const logged = () =>
  sql(
    `SELECT actor, action, subject FROM audit_events
     WHERE organization_id = $1 AND action ~ '^(cap|place)' ORDER BY created_at, id`,
    id,
  );

async function repository(name, organizationId = id) {
  const [row] = await sql(
    `INSERT INTO repositories (id, organization_id, name, source, source_key)
     VALUES (gen_random_uuid(), $1, $2, $2, $2) RETURNING id`,
    organizationId,
    name,
  );
  return { organizationId, repositoryId: row.id };
}

/** Whether a new run is accepted. An earlier one is put out of the way, or it would be returned. */
async function isAccepted(of) {
  await sql("UPDATE runs SET commit_sha = 'a' WHERE repository_id = $1", of.repositoryId);
  return (await startRun(admin, of)).status === "queued";
}

test("the month is summed by day and by repository, with what is reserved apart", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-04-11T00:00Z") });
  const [api, shop, gone] = [
    await repository("api"),
    await repository("shop"),
    await repository("x"),
  ];
  await seedUse(shop, 9000, { at: new Date("2027-03-31T23:59:59Z") });
  await seedUse(shop, 600, { at: new Date("2027-04-01T00:00Z"), agentRuns: 2 });
  await seedUse(api, 90, { at: new Date("2027-04-01T23:59:59Z") });
  await seedUse(gone, 30, { at: new Date("2027-04-10T12:00Z") });
  await sql("DELETE FROM repositories WHERE id = $1", gone.repositoryId);
  await seedUse(await repository("theirs", (await seedOrganization()).organizationId), 7000);
  await startRun(admin, api);

  const usage = await getUsage(admin, id);
  expect(usage.days.map(({ seconds }) => seconds)).toEqual(
    [690, 0, 0, 0, 0, 0, 0, 0, 0, 30, 0].concat(Array(19).fill(null)),
  );
  expect(usage).toMatchObject({
    taken: { seconds: 780, agentRuns: 2, privateRepositories: 1, runsAtOnce: 0 },
    reservedSeconds: 60,
    projection: { seconds: 2160 },
    renewsAt: new Date("2027-05-01T00:00Z"),
    otherSeconds: 30,
  });
  expect(usage.repositories.items).toMatchObject([
    { name: "shop", seconds: 600, place: "none" },
    { name: "api", seconds: 150, place: "held" },
  ]);
  expect((await getUsage(admin, id, { search: "AP", page: 9 })).repositories.items).toMatchObject([
    { name: "api" },
  ]);
});

test("a member sees only their repositories, and a passer-by no alert", async () => {
  const { org, owner, repository: shop } = await scene.team();
  const secret = await scene.repository(org, "secret");
  const member = scene.user();
  await shop.grant(member, "admin");
  await scene.github.install(org, [shop, secret]);
  await scene.settle();
  const [{ id: organizationId }] = await sql("SELECT id FROM organizations WHERE name = $1", org);
  const [shopId, secretId] = [await scene.idOf(shop), await scene.idOf(secret)];
  await seedUse({ organizationId, repositoryId: secretId }, 450 * 60);

  const viewer = await scene.signIn(member);
  const usage = await getUsage(viewer, organizationId);
  expect(JSON.stringify(usage)).not.toMatch(new RegExp(`secret|${secretId}`));
  expect(usage.otherSeconds).toBeGreaterThanOrEqual(450 * 60);
  await expect(
    setCap(viewer, organizationId, { repositoryId: shopId, minutes: "" }),
  ).rejects.toThrow(ForbiddenError);
  const whole = await getUsage(await scene.signIn(owner), organizationId);
  expect([whole.repositories.total, whole.otherSeconds]).toEqual([2, 0]);

  await sql("UPDATE repositories SET is_public = true WHERE id = $1", shopId);
  expect((await describeRepository(viewer, shopId)).alerts).toMatchObject([{ kind: "minutes" }]);
  expect((await describeRepository({ userId: null }, shopId)).alerts).toEqual([]);
});

test("the warning comes at 80%, and the notice exactly when runs are refused", async () => {
  const shop = await repository("shop");
  await seedUse(shop, 400 * 60 - 1, { agentRuns: 7 });
  expect(await alertsOf(shop)).toEqual([]);
  await seedUse(shop, 1, { agentRuns: 1 });
  expect(await alertsOf(shop)).toMatchObject([
    { kind: "minutes", percent: 80, isReached: false },
    { kind: "agentRuns", percent: 80, isReached: false },
  ]);
  await seedUse(shop, 99 * 60, { agentRuns: 2 });
  expect(await alertsOf(shop)).toMatchObject([{ isReached: false }, { isReached: true }]);
  await seedUse(shop, 1);
  expect(await alertsOf(shop)).toMatchObject([{ isReached: true }, { isReached: true }]);
  expect(await isAccepted(shop)).toBe(false);
  await setPlan("team");
  expect(await alertsOf(shop)).toEqual([]);
});

describe("a cap", () => {
  const cap = ({ repositoryId }, minutes) => setCap(admin, id, { repositoryId, minutes });
  const storedCap = async () => (await getUsage(admin, id)).repositories.items[0].minutesCap;

  test("warns and then stops its own repository alone, until it is lifted", async () => {
    await setPlan("team");
    const [shop, api] = [await repository("shop"), await repository("api")];
    await seedUse(shop, 9 * 60);
    await cap(shop, "10");
    expect(await alertsOf(shop)).toMatchObject([{ kind: "cap", percent: 90 }]);
    expect([await isAccepted(shop), await isAccepted(shop)]).toEqual([true, false]);
    expect(await alertsOf(shop)).toMatchObject([{ kind: "cap", isReached: true }]);
    expect([await alertsOf(api), await isAccepted(api)]).toEqual([[], true]);
    await cap(shop, " ");
    expect(await isAccepted(shop)).toBe(true);
    expect(await logged()).toEqual([
      { actor: "admin", action: "cap.set", subject: "shop: 10 minutes a month" },
      { actor: "admin", action: "cap.removed", subject: "shop" },
    ]);
  });

  test("is read as people type it, and a bad one changes nothing", async () => {
    const shop = await repository("shop");
    for (const [typed, minutes] of [
      ["0", 0],
      ["\uFEFF 1,200\r\n", 1200],
      ["12 000", 12_000],
      ["1000000", 1_000_000],
    ]) {
      await cap(shop, typed);
      expect(await storedCap()).toBe(minutes);
    }
    for (const typed of ["-1", "1.5", "1,5", "1e3", "ten", "1000001", "9".repeat(400)]) {
      await expect(cap(shop, typed), typed).rejects.toThrow(InvalidInputError);
    }
    expect(await storedCap()).toBe(1_000_000);
  });
});

test("a cap or a place is not for another organization's repository, or a made-up one", async () => {
  const theirs = await repository("theirs", (await seedOrganization()).organizationId);
  for (const repositoryId of [theirs.repositoryId, "1' --", ""]) {
    await expect(setCap(admin, id, { repositoryId, minutes: "1" })).rejects.toThrow(NotFoundError);
    await expect(givePlace(admin, id, { repositoryId })).rejects.toThrow(NotFoundError);
  }
});

describe("a place", () => {
  const give = (to, from) =>
    givePlace(admin, id, { repositoryId: to.repositoryId, insteadOf: from?.repositoryId });
  const holders = async () => (await getUsage(admin, id)).places.holders.map(({ name }) => name);

  test("that is free can be given before any run, and a taken one only in exchange", async () => {
    const [a, b] = [await repository("a"), await repository("b")];
    await give(b);
    expect([await isAccepted(a), await alertsOf(a)]).toEqual([false, [{ kind: "unplaced" }]]);
    await expect(give(a)).rejects.toThrow("Every place is taken");
    await give(a, b);
    expect([await isAccepted(b), await isAccepted(a)]).toEqual([false, true]);
    expect((await logged()).map(({ action, subject }) => `${action} ${subject}`)).toEqual([
      "place.given b",
      "place.withdrawn b",
      "place.given a",
    ]);
  });

  test("is not lost to one that had a place on a larger plan, or comes back", async () => {
    await setPlan("business");
    const all = [];
    for (const name of ["away", "first", "second", "chosen"]) all.push(await repository(name));
    for (const each of all) expect(await isAccepted(each)).toBe(true);
    const [away, first, second, chosen] = all;
    const hide = "UPDATE repositories SET removed_at = $2 WHERE id = $1";
    await sql(hide, away.repositoryId, new Date());
    await setPlan("free");
    expect(await holders()).toEqual(["first"]);

    await give(chosen, first);
    await sql(hide, away.repositoryId, null);
    for (const each of [away, first, second]) expect(await isAccepted(each)).toBe(false);
    expect(await holders()).toEqual(["chosen"]);
  });

  test("goes to the one that was chosen, while the others' runs arrive", async () => {
    const all = [await repository("a"), await repository("b"), await repository("c")];
    await give(all[0]);
    for (let turn = 1; turn <= 6; turn++) {
      const exchange = give(all[turn % 3], all[(turn - 1) % 3]);
      await Promise.all([exchange, ...all.map(isAccepted)]);
      expect(await holders()).toEqual(["abc"[turn % 3]]);
    }
  });
});
