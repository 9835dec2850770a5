import { outOfScope } from "@proctor/core";
import { afterEach, beforeEach, expect, test } from "vitest";
import {
  StaleAttemptError,
  abandonStep,
  claimStep,
  finishStep,
  getRun,
  publishHeartbeat,
  readStepInputs,
  recordProgress,
  renewLease,
  splitStep,
  sweepSteps,
} from "../index.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { seedOrganization, seedRunningRun } from "../testing/seed.ts";
import { startTestServices, takeJob } from "../testing/test-services.ts";

let services, viewer, first;
beforeEach(async () => {
  services = await startTestServices();
  viewer = await seedOrganization(1);
  first = await seedRunningRun(viewer);
  await takeJob();
});
afterEach(() => services.stop());

const workers = (count) =>
  Promise.all(
    Array.from({ length: count }, (_, n) => publishHeartbeat(`w${n}`, { status: "sandboxed" })),
  );
const takeStep = async () => claimStep(await takeJob());

function shardResult(own, status) {
  const elsewhere = (id) => ({ ...mutant(id, "Pending"), statusReason: outOfScope.shard });
  const mutants = ["a", "b", "c"].map((id) => (id === own ? mutant(id, status) : elsewhere(id)));
  return { report: reportOf({ "a.py": mutants }), verdicts: { conditions, lines: own } };
}
let conditions = "";

test("a run has no more shards than there are workers", async () => {
  await workers(1);
  expect(await splitStep(first, 5)).toBeUndefined();
  await workers(3);
  expect(await splitStep(first, 5)).toEqual({ index: 1, count: 3 });
});

test("shards go at once under a limit of one run, and end as one report, counted once", async () => {
  await workers(3);
  await splitStep(first, 3);
  ({ conditions } = await readStepInputs(first, "scorer"));
  const others = [await takeStep(), await takeStep()].sort(
    (a, b) => a.job.shard.index - b.job.shard.index,
  );
  const [second, lost] = others;
  expect(second.job).toMatchObject({ commit: "a".repeat(40), shard: { index: 2, count: 3 } });

  const faults = { done: 5, total: 10, caught: 4, missed: 1, secondsLeft: 9 };
  const progress = { type: "progress", phase: "faults", message: "Planting faults", faults };
  for (const attempt of [first, second.attempt]) await recordProgress(attempt, progress);
  expect((await getRun(viewer, first.runId)).progress).toMatchObject({
    message: "Planting faults, in 3 shards",
    faults: { done: 10, total: 30, caught: 8 },
  });

  await finishStep(second.attempt, shardResult("b", "Survived"), 40);
  await renewLease(lost.attempt, 25);
  await abandonStep(lost.attempt);
  await finishStep(first, shardResult("a", "Killed"), 50);
  expect((await getRun(viewer, first.runId)).status).toBe("running");

  await finishStep((await takeStep()).attempt, shardResult("c", "Killed"), 30);
  expect((await getRun(viewer, first.runId)).tally).toMatchObject({
    caught: 2,
    missed: 1,
    unexamined: 0,
  });
  expect(await services.sql("SELECT seconds FROM usage_entries WHERE kind = 'used'")).toEqual([
    { seconds: 120 },
  ]);
  expect(await services.sql("SELECT 1 FROM steps WHERE result IS NOT NULL")).toEqual([]);
  expect((await readStepInputs(await seedRunningRun(viewer), "scorer")).verdictLines).toBe(
    "a\nb\nc",
  );
});

test("one shard's failure is the run's, and stops the others", async () => {
  await workers(3);
  await splitStep(first, 3);
  const failure = { kind: "red-baseline", message: "", details: [], advice: "" };
  await finishStep((await takeStep()).attempt, { failure });
  await expect(renewLease(first)).rejects.toThrow(StaleAttemptError);
  expect(await takeStep()).toBeNull();
  expect(await getRun(viewer, first.runId)).toMatchObject({ status: "failed", failure });
});

test("a run that fails with one lost shard stays failed, though another is lost in the same sweep", async () => {
  await workers(3);
  await splitStep(first, 3);
  await claimStep(await takeJob());
  await claimStep(await takeJob());
  await services.sql("UPDATE steps SET lost_attempts = 2 WHERE shard = 2");
  await services.expireLeases();
  await sweepSteps();
  expect(await services.sql("SELECT DISTINCT status FROM steps")).toEqual([{ status: "finished" }]);
  expect((await getRun(viewer, first.runId)).status).toBe("failed");
});

test("a verdict that the merge leaves open is not kept for later runs", async () => {
  await workers(2);
  await splitStep(first, 2);
  ({ conditions } = await readStepInputs(first, "scorer"));
  const second = await takeStep();
  const lines = (...ids) => ids.map((id) => JSON.stringify({ id })).join("\n");
  await finishStep(first, {
    ...shardResult("a", "Killed"),
    verdicts: { conditions, lines: lines("a") },
  });
  await finishStep(second.attempt, {
    ...shardResult("b", "Killed"),
    verdicts: { conditions, lines: lines("b", "c") },
  });
  const { verdictLines } = await readStepInputs(await seedRunningRun(viewer), "scorer");
  expect(verdictLines).toBe(lines("a", "b"));
});
