import { withTenant } from "@proctor/db";
import * as fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  StaleAttemptError,
  abandonStep,
  addRepository,
  cancelRun,
  finishStep,
  getRun,
  releaseStep,
  removeRepository,
  renewLease,
  startRun,
} from "../index.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { claimRun, seedOrganization, seedRunningRun } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";
import { reserveUsage } from "./reserve-usage.ts";

const TEAM_SECONDS = 5000 * 60;
const report = reportOf({ "a.py": [mutant("f", "Survived")] });
const failed = (kind) => ({ failure: { kind, message: "", details: [], advice: "" } });

let services, viewer;
beforeEach(async () => {
  services = await startTestServices();
  vi.stubEnv("STRIPE_SECRET_KEY", "sk_test_unused");
  viewer = await onPlan("team");
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await services.stop();
});

async function onPlan(plan) {
  const admin = await seedOrganization(null);
  await services.sql("UPDATE organizations SET plan = $1 WHERE id = $2", [
    plan,
    admin.organizationId,
  ]);
  return admin;
}

const add = (source, by = viewer) => addRepository(by, { ...by, source });

/** As if earlier runs had used this much. */
function alreadyUsed(seconds, { by = viewer, agentRuns = 0, monthsAgo = 0 } = {}) {
  return services.sql(
    `INSERT INTO usage_entries (id, organization_id, repository_id, run_id, month, kind, seconds, agent_runs)
     VALUES (gen_random_uuid(), $1, gen_random_uuid(), gen_random_uuid(),
       date_trunc('month', now() AT TIME ZONE 'UTC') - make_interval(months => $4), 'used', $2, $3)`,
    [by.organizationId, seconds, agentRuns, monthsAgo],
  );
}

async function ledger({ organizationId } = viewer) {
  const [sums] = await services.sql(
    `SELECT coalesce(sum(seconds) FILTER (WHERE kind = 'used'), 0)::int AS used,
            coalesce(sum(seconds) FILTER (WHERE kind <> 'used'), 0)::int AS reserved
     FROM usage_entries WHERE organization_id = $1`,
    [organizationId],
  );
  return sums;
}

test("a run reserves a minute, reserves more as it goes, and is settled to the second", async () => {
  const attempt = await seedRunningRun(viewer);
  expect(await ledger()).toEqual({ used: 0, reserved: 60 });
  await renewLease(attempt, 45);
  expect(await ledger()).toEqual({ used: 0, reserved: 135 });
  await finishStep(attempt, { report }, 201);
  expect(await ledger()).toEqual({ used: 201, reserved: 0 });
});

test("50 simultaneous requests cannot overspend", async () => {
  const business = await onPlan("business");
  await alreadyUsed(40_000 * 60 - 7 * 60 - 59, { by: business });
  const added = await Promise.all(Array.from({ length: 50 }, (_, n) => add(`/srv/${n}`, business)));
  const refused = added.filter(({ run }) => run.status === "failed");
  expect([refused.length, (await ledger(business)).reserved]).toEqual([43, 7 * 60]);
  expect(refused[0].run.failure).toMatchObject({
    kind: "plan-limit",
    message: expect.stringContaining("worker minutes for this month are used up"),
  });
});

test("runs going at once share what is left, and stop when it is gone", async () => {
  await alreadyUsed(TEAM_SECONDS - 400);
  const attempts = [];
  for (const source of ["/a", "/b", "/c"]) attempts.push(await seedRunningRun(viewer, { source }));
  for (let seconds = 20; seconds <= 400; seconds += 20) {
    await Promise.allSettled(attempts.map((attempt) => renewLease(attempt, seconds)));
  }
  for (const attempt of attempts) {
    expect((await getRun(viewer, attempt.runId)).failure.kind).toBe("plan-limit");
    await expect(finishStep(attempt, { report }, 400)).rejects.toThrow(StaleAttemptError);
  }
  expect(await ledger()).toEqual({ used: TEAM_SECONDS, reserved: 0 });
});

test.each([
  [
    "the repository's own failure",
    20,
    (attempt) => finishStep(attempt, failed("red-baseline"), 20),
  ],
  ["being cancelled", 12, ({ runId }) => cancelRun(viewer, runId)],
  ["its repository's removal", 12, ({ repositoryId }) => removeRepository(viewer, repositoryId)],
  ["Proctor's failure", 0, (attempt) => finishStep(attempt, failed("internal"), 20)],
])("a run that ends by %s counts %i seconds", async (_, used, end) => {
  const attempt = await seedRunningRun(viewer);
  await renewLease(attempt, 12);
  await end(attempt);
  expect(await ledger()).toEqual({ used, reserved: 0 });
});

test("whatever happens to its attempts, a run is counted once, and only for the last", async () => {
  const event = fc.tuple(
    fc.constantFrom(abandonStep, releaseStep),
    fc.integer({ min: 0, max: 300 }),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(event, { maxLength: 5 }),
      fc.integer({ min: 0, max: 300 }),
      async (events, last) => {
        const team = await onPlan("team");
        const { run } = await add("/srv/shop", team);
        for (const [end, seconds] of events) {
          const claimed = await claimRun(team, run.id);
          if (!claimed) break;
          await renewLease(claimed.attempt, seconds);
          await end(claimed.attempt);
        }
        const claimed = await claimRun(team, run.id);
        if (claimed) await finishStep(claimed.attempt, failed("no-tests"), last);
        expect(await ledger(team)).toEqual({ used: claimed ? last : 0, reserved: 0 });
      },
    ),
    { seed: 1, numRuns: 12 },
  );
});

test("a repository's cap stops it alone", async () => {
  const attempt = await seedRunningRun(viewer);
  await services.sql("UPDATE repositories SET minutes_cap = 2");
  await renewLease(attempt, 100);
  await expect(renewLease(attempt, 121)).rejects.toThrow(StaleAttemptError);
  expect(await ledger()).toEqual({ used: 120, reserved: 0 });
  expect((await startRun(viewer, attempt)).failure.message).toContain("its cap");
  expect((await add("/srv/other")).run.status).toBe("queued");
});

test("last month's minutes do not count, and with no Stripe key none do", async () => {
  await alreadyUsed(TEAM_SECONDS, { monthsAgo: 1 });
  expect((await add("/a")).run.status).toBe("queued");
  await alreadyUsed(TEAM_SECONDS);
  expect((await add("/b")).run.status).toBe("failed");
  vi.stubEnv("STRIPE_SECRET_KEY", "");
  expect((await add("/c")).run.status).toBe("queued");
});

test("the plan says how many runs go at once, and how many private repositories", async () => {
  const [free, runs] = [await onPlan("free"), []];
  for (const source of "abcde") runs.push((await add(`/${source}`)).run);
  const claims = await Promise.all(runs.map(({ id }) => claimRun(viewer, id)));
  expect(claims.map(Boolean)).toEqual([true, true, true, true, false]);

  await add("/a", free);
  const second = await add("/b", free);
  expect(second.run.failure.message).toContain("private repositories");
  await services.sql("UPDATE repositories SET is_public = true, confirmed_at = now()");
  expect((await startRun(free, second.run)).status).toBe("queued");
});

test("a run that takes one of the month's agent runs is refused past the last", async () => {
  await alreadyUsed(0, { agentRuns: 299 });
  const { run } = await add("/a");
  const reserve = () =>
    withTenant(viewer.organizationId, (tx) => reserveUsage(tx, { ...viewer, ...run }, 1));
  const refusals = await Promise.all([reserve(), reserve(), reserve()]);
  expect(refusals.filter(Boolean).map(({ message }) => message)).toEqual([
    expect.stringContaining("repair, heal and room"),
    expect.stringContaining("repair, heal and room"),
  ]);
});

test("near the limit, the newest queued runs give way so that the running one can finish", async () => {
  await alreadyUsed(TEAM_SECONDS - 180);
  const attempt = await seedRunningRun(viewer);
  const queued = [(await add("/a")).run, (await add("/b")).run];
  await renewLease(attempt, 61);
  await finishStep(attempt, { report }, 90);
  const runs = await Promise.all(
    [attempt.runId, ...queued.map(({ id }) => id)].map((id) => getRun(viewer, id)),
  );
  expect(runs.map(({ status }) => status)).toEqual(["succeeded", "queued", "failed"]);
  expect(await ledger()).toEqual({ used: TEAM_SECONDS - 90, reserved: 60 });
});

test("crashes are free, but not without end", async () => {
  const attempt = await seedRunningRun(viewer);
  await finishStep(attempt, failed("internal"), TEAM_SECONDS + 1);
  expect((await startRun(viewer, attempt)).failure.message).toContain("broken down so often");
  expect(await ledger()).toEqual({ used: 0, reserved: 0 });
});

test.each(["is_public = true", "removed_at = now()"])(
  "a repository that gave up its place by %s does not oust its successor",
  async (change) => {
    const free = await onPlan("free");
    const first = await add("/a", free);
    await services.sql(`UPDATE repositories SET ${change}`);
    const second = await add("/b", free);
    await services.sql("UPDATE repositories SET is_public = false, removed_at = NULL");
    for (const { run } of [first, second]) await cancelRun(free, run.id);
    expect((await startRun(free, second.run)).status).toBe("queued");
    expect((await startRun(free, first.run)).status).toBe("failed");
  },
);
