import { withTenant } from "@proctor/db";
import { afterAll, beforeAll, expect, test } from "vitest";
import * as platform from "../index.ts";
import { seedHistory } from "../testing/seed-history.ts";
import { seedOrganization } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";
import { recordEvent } from "./record-event.ts";

let services;
beforeAll(async () => {
  process.env.PROCTOR_ENCRYPTION_KEY = crypto.randomUUID();
  services = await startTestServices();
});
afterAll(() => services.stop());

const SETTINGS = { automatic: true, scoresDrafts: true, comments: true, branchPatterns: ["v*"] };
const eventsOf = async (admin, view) =>
  (await platform.listEvents(admin, admin.organizationId, view)).events;

test("each change is recorded once with who made it, and what changed nothing is not", async () => {
  const admin = await seedOrganization();
  const { repositoryId: id, runId } = await seedHistory(admin, [{ "a.py": { f: "Survived" } }]);
  const chosen = { repositoryId: id, findingIds: ["f"] };
  const twice = async (change) => [await change(), await change()];
  await twice(() => platform.saveSettings(admin, id, SETTINGS));
  await twice(() => platform.setVariable(admin, id, { name: "KEY", value: "secret" }));
  await twice(() => platform.removeVariable(admin, id, "KEY"));
  await twice(() => platform.replaceBadgeToken(admin, id));
  const share = await platform.createShare(admin, { runId, expiresAt: null, includeSource: false });
  await twice(() => platform.revokeShare(admin, share.id));
  await twice(() =>
    platform.dismissFindings(admin, { ...chosen, kind: "equivalent", reason: "Same" }),
  );
  await twice(() => platform.restoreFindings(admin, chosen));
  await expect(platform.saveSettings(admin, id, { branchPatterns: ["!"] })).rejects.toThrow(
    "not a",
  );
  await platform.removeRepository(admin, id);

  const { items } = await eventsOf(admin);
  expect(new Set(items.map(({ actor }) => actor))).toEqual(new Set(["admin"]));
  expect(items.map(({ action, subject }) => `${action} ${subject}`).toReversed()).toEqual([
    "repository.added shop: /srv/shop",
    "settings.changed shop: draft pull requests on; other branches v*",
    "variable.added shop: KEY",
    "variable.replaced shop: KEY",
    "variable.removed shop: KEY",
    "badge_token.created shop",
    "badge_token.replaced shop",
    "share.created shop: run 1, without source, with no end",
    "share.revoked shop: run 1, without source, with no end",
    "finding.dismissed shop: equivalent, “Same”: f",
    "finding.restored shop: f",
    "repository.removed shop",
  ]);
});

test("the log is paged, and filtered by action and by words", async () => {
  const admin = await seedOrganization();
  const { organizationId } = admin;
  await withTenant(organizationId, async (tx) => {
    await recordEvent(tx, "Stripe", {
      organizationId,
      action: "plan.changed",
      subject: "100% Team",
    });
    for (let n = 0; n < 30; n += 1) {
      await recordEvent(tx, admin, {
        organizationId,
        action: "run.cancelled",
        subject: `Run ${n}`,
      });
    }
  });
  const stripe = { items: [{ actor: "Stripe" }] };
  expect(await eventsOf(admin, { page: 2 })).toMatchObject({ ...stripe, pages: 2, total: 31 });
  expect(await eventsOf(admin, { action: "plan.changed", page: 9 })).toMatchObject(stripe);
  expect(await eventsOf(admin, { search: " team  STRIPE " })).toMatchObject(stripe);
  expect(await eventsOf(admin, { search: "%" })).toMatchObject(stripe);
  expect(await platform.listEvents(admin, organizationId, { search: "\0" })).toMatchObject({
    events: { total: 0 },
    actions: ["plan.changed", "run.cancelled"],
  });
});
