import * as fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import {
  addRepository,
  cancelRun,
  claimStep,
  finishStep,
  getQueuePlace,
  getRun,
} from "../index.ts";
import { seedOrganization } from "../testing/seed.ts";
import { startTestServices, takeJob } from "../testing/test-services.ts";
import { dispatchSteps } from "./dispatch-steps.ts";
import { admit } from "./line-up.ts";

const failure = { kind: "no-tests", message: "", details: [], advice: "" };

describe("in the queue", () => {
  let services,
    sources = 0;
  beforeEach(async () => {
    services = await startTestServices();
  });
  afterEach(() => services.stop());

  const queueRun = async (by) =>
    (await addRepository(by, { ...by, source: `/srv/${(sources += 1)}` })).run.id;
  const takeStep = async () => (await claimStep(await takeJob())).attempt;

  async function queuePullRequest(by) {
    const id = await queueRun(by);
    await services.sql("UPDATE runs SET origin = 'pull_request' WHERE id = $1", [id]);
    await dispatchSteps(by.organizationId);
    return id;
  }

  /** Copies of one run, since accepting each would take most of the test's time. */
  async function queueMany(by, count) {
    await services.sql(
      `WITH copies AS (
         INSERT INTO runs (id, organization_id, repository_id, kind, number)
         SELECT gen_random_uuid(), organization_id, repository_id, kind, generate_series(2, $2::int)
         FROM runs WHERE id = $1 RETURNING id, organization_id)
       INSERT INTO steps (id, organization_id, run_id, kind)
       SELECT gen_random_uuid(), organization_id, id, 'score' FROM copies`,
      [await queueRun(by), count],
    );
    await dispatchSteps(by.organizationId);
  }

  test.each([
    [1, 1],
    [16, 1],
    [16, 3],
    [null, 5],
  ])(
    "behind 200 runs, %s at once on %i workers, another organization's gets the next free slot",
    async (runsAtOnce, workers) => {
      const [busy, other] = [await seedOrganization(runsAtOnce), await seedOrganization()];
      await queueMany(busy, 200);
      const held = [];
      while (held.length < workers) held.push(await takeStep());

      for (let round = 0; round < 3; round += 1) {
        const runId = await queueRun(other);
        expect(await getQueuePlace(other, runId)).toEqual({ waitsFor: "a worker", ahead: 0 });
        await finishStep(held.shift(), { failure });
        const next = await takeStep();
        expect(next.runId).toBe(runId);
        await finishStep(next, { failure });
        held.push(await takeStep());
      }
    },
  );

  test("two busy organizations take turns", async () => {
    const teams = [await seedOrganization(16), await seedOrganization(16)];
    for (const team of teams) await queueMany(team, 30);
    const order = [];
    while (order.length < 8) {
      const attempt = await takeStep();
      order.push(
        teams.findIndex(({ organizationId }) => organizationId === attempt.organizationId),
      );
      await finishStep(attempt, { failure });
    }
    expect(order.join("")).toBe("01010101");
  });

  test("a pull request overtakes its organization's branches, even one that is already in Redis", async () => {
    const team = await seedOrganization();
    const [branch, pull] = [await queueRun(team), await queuePullRequest(team)];
    expect(await getQueuePlace(team, branch)).toEqual({
      waitsFor: "its organization",
      ahead: 1,
      runsAtOnce: 1,
    });
    expect((await takeStep()).runId).toBe(pull);
    expect(await takeJob()).toBeUndefined();
  });

  test("a public repository's visitor is not told its organization's backlog", async () => {
    const team = await seedOrganization();
    const runId = await queueRun(team);
    await services.sql("UPDATE repositories SET is_public = true, confirmed_at = now()");
    for (const visitor of [{ userId: null }, await seedOrganization()]) {
      expect(await getQueuePlace(visitor, runId)).toBeNull();
    }
  });

  test("cancelling a run moves the others up, and an ended run cannot be cancelled", async () => {
    const team = await seedOrganization();
    const [first, second, third] = [
      await queueRun(team),
      await queueRun(team),
      await queueRun(team),
    ];
    const running = await takeStep();
    await cancelRun(team, second);
    expect(await getQueuePlace(team, third)).toMatchObject({ ahead: 1 });
    await cancelRun(team, first);
    await expect(finishStep(running, { failure })).rejects.toThrow("no longer holds");
    expect((await takeStep()).runId).toBe(third);
    await expect(cancelRun(team, first)).rejects.toThrow("already ended");
    expect(await getRun(team, first)).toMatchObject({ status: "cancelled", failure: null });
    expect(await getQueuePlace(team, first)).toBeNull();
  });
});

test("whatever is queued, no more runs than the limit can be under way, and no slot idles", async () => {
  const run = fc.record({
    repositoryId: fc.constantFrom("a", "b", "c"),
    hasStarted: fc.boolean(),
    origin: fc.constantFrom("branch", "pull_request"),
    shards: fc.array(fc.constantFrom("waiting", "admitted", "running"), {
      minLength: 1,
      maxLength: 3,
    }),
  });
  await fc.assert(
    fc.property(fc.array(run, { maxLength: 5 }), fc.integer({ min: 1, max: 5 }), (runs, limit) => {
      const steps = runs.flatMap(({ shards, hasStarted, ...rest }, runId) => {
        const status = hasStarted || shards.includes("running") ? "running" : "queued";
        return shards.map((own) => ({ runId, status: own, run: { ...rest, status } }));
      });
      const runsOf = (some) => new Set(some.map(({ runId }) => runId)).size;
      const running = steps.filter(({ status }) => status === "running");
      const underWay = runsOf([...running, ...admit(steps, limit).keys()]);
      expect(underWay).toBe(Math.max(runsOf(running), Math.min(limit, runs.length)));
    }),
    { seed: 1, numRuns: 300 },
  );
});
