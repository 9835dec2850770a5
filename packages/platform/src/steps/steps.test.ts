import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import {
  StaleAttemptError,
  abandonStep,
  addRepository,
  closeConnections,
  finishStep,
  getRun,
  publishHeartbeat,
  recordCommit,
  recordProgress,
  releaseStep,
  removeRepository,
  renewLease,
  serviceHealth,
  sweepSteps,
} from "../index.ts";
import { serviceLog } from "../operations/log.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { claimRun, seedOrganization, seedRunningRun } from "../testing/seed.ts";
import { emptyQueue, startTestServices, waitingStepIds } from "../testing/test-services.ts";

let services, viewer;
beforeEach(async () => {
  services = await startTestServices();
  viewer = await seedOrganization();
});
afterEach(() => services.stop());

const report = reportOf({ "a.py": [mutant("f", "Survived")] });
const progress = { type: "progress", phase: "install", message: "Installing" };
const queueRun = async (source, by = viewer) => (await addRepository(by, { ...by, source })).run.id;

test("a run goes from queued through running to succeeded", async () => {
  const runId = await queueRun("/srv/shop");
  expect(await getRun(viewer, runId)).toMatchObject({ status: "queued", commit: null });

  const { attempt, job } = await claimRun(viewer, runId);
  expect(job).toEqual({ repositoryId: attempt.repositoryId, source: "/srv/shop", firstLook: true });
  const commit = { sha: "abc", branch: "main", subject: "Start", committedAt: new Date(5000) };
  await recordCommit(attempt, { ...commit, depth: 1 });
  await recordProgress(attempt, progress);
  expect(await getRun(viewer, runId)).toMatchObject({ status: "running", commit, progress });

  await finishStep(attempt, { report });
  expect(await getRun(viewer, runId)).toMatchObject({
    status: "succeeded",
    progress: null,
    tally: { missed: 1, score: 0 },
    finishedAt: expect.any(Date),
  });
  expect(await claimRun(viewer, runId)).toBeNull();
});

test("runs past the limit wait their turn, oldest first, and hold up no other organization", async () => {
  const [first, second, third] = [await queueRun("/a"), await queueRun("/b"), await queueRun("/c")];
  const { attempt } = await claimRun(viewer, first);
  expect(await claimRun(viewer, second)).toBeNull();

  const other = await seedOrganization();
  expect(await claimRun(other, await queueRun("/a", other))).not.toBeNull();

  await finishStep(attempt, {
    failure: { kind: "no-tests", message: "", details: [], advice: "" },
  });
  expect(await claimRun(viewer, third)).toBeNull();
  expect(await claimRun(viewer, second)).not.toBeNull();
});

test("simultaneous requests cannot pass the limit", async () => {
  const team = await seedOrganization(3);
  await Promise.all(Array.from({ length: 30 }, (_, n) => queueRun(`/srv/${n}`, team)));
  expect(await waitingStepIds()).toHaveLength(3);
});

test("of several workers handed one step, one gets it", async () => {
  const runId = await queueRun("/srv/shop");
  const claims = await Promise.all([1, 2, 3, 4].map(() => claimRun(viewer, runId)));
  expect(claims.filter(Boolean)).toHaveLength(1);
});

test("the sweeper queues again what an emptied Redis lost, once", async () => {
  await queueRun("/srv/shop");
  const queued = await waitingStepIds();
  await emptyQueue();
  expect([queued.length, await waitingStepIds()]).toEqual([1, []]);
  await Promise.all([sweepSteps(), sweepSteps()]);
  expect(await waitingStepIds()).toEqual(queued);
});

test("with Redis away a run is still accepted, and queued by the next sweep", async () => {
  const warn = vi.spyOn(serviceLog(), "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const url = process.env.REDIS_URL;
  await closeConnections();
  process.env.REDIS_URL = "/nonexistent/redis.sock";
  await queueRun("/srv/shop");
  expect(warn).toHaveBeenCalledOnce();
  expect(await serviceHealth()).toMatchObject({ ok: false, database: true, queue: false });

  await closeConnections();
  process.env.REDIS_URL = url;
  await sweepSteps();
  expect(await waitingStepIds()).toHaveLength(1);
});

test("a dead worker's step goes to another at the same commit, and the first cannot write", async () => {
  const stale = await seedRunningRun(viewer, { sha: "abc" });
  await emptyQueue();
  await services.expireLeases();
  await sweepSteps();
  expect(await waitingStepIds()).toEqual([stale.stepId]);
  await expect(renewLease(stale)).rejects.toThrow(StaleAttemptError);

  const { attempt, job } = await claimRun(viewer, stale.runId);
  expect([attempt.number, job.branch, job.commit]).toEqual([2, "main", "abc"]);
  const before = await getRun(viewer, stale.runId);
  const commit = { sha: "def", branch: "x", subject: "", committedAt: new Date(), depth: 2 };
  for (const write of [
    () => renewLease(stale),
    () => recordProgress(stale, progress),
    () => recordCommit(stale, commit),
    () => finishStep(stale, { report }),
    () => releaseStep(stale),
    () => abandonStep(stale),
  ]) {
    await expect(write()).rejects.toThrow(StaleAttemptError);
  }
  expect(await getRun(viewer, stale.runId)).toEqual(before);

  await finishStep(attempt, { report });
  await expect(finishStep(attempt, { report })).rejects.toThrow(StaleAttemptError);
});

test("a renewed lease keeps the sweeper off", async () => {
  const attempt = await seedRunningRun(viewer);
  await services.expireLeases();
  await renewLease(attempt);
  await sweepSteps();
  expect((await getRun(viewer, attempt.runId)).status).toBe("running");
});

test("the third lost attempt fails the run by name, and the next run gets its place", async () => {
  const [doomed, next] = [await queueRun("/a"), await queueRun("/b")];
  await abandonStep((await claimRun(viewer, doomed)).attempt);
  for (const status of ["queued", "failed"]) {
    await claimRun(viewer, doomed);
    await services.expireLeases();
    await Promise.all([sweepSteps(), sweepSteps()]);
    expect((await getRun(viewer, doomed)).status).toBe(status);
  }
  expect(await getRun(viewer, doomed)).toMatchObject({
    tally: null,
    failure: { kind: "internal" },
  });
  expect(await claimRun(viewer, next)).not.toBeNull();
});

test("orderly shutdowns are never held against a run", async () => {
  const runId = await queueRun("/srv/shop");
  for (let stops = 0; stops < 5; stops++)
    await releaseStep((await claimRun(viewer, runId)).attempt);
  expect((await getRun(viewer, runId)).status).toBe("queued");
});

test("removing a repository ends its attempt and frees its place", async () => {
  const attempt = await seedRunningRun(viewer);
  const next = await queueRun("/b");
  await removeRepository(viewer, attempt.repositoryId);
  await expect(finishStep(attempt, { report })).rejects.toThrow(StaleAttemptError);
  expect(await claimRun(viewer, next)).not.toBeNull();
});

test("a store that fails at its last write keeps no part of the report", async () => {
  const attempt = await seedRunningRun(viewer);
  await services.sql("ALTER TABLE runs ADD CHECK (status <> 'succeeded')");
  await expect(finishStep(attempt, { report })).rejects.toThrow("check constraint");
  expect(await services.sql("SELECT 1 FROM blobs UNION SELECT 1 FROM findings")).toEqual([]);
  expect((await getRun(viewer, attempt.runId)).status).toBe("running");
});

test("the service is healthy once a worker beats, and tells of the weakest sandbox", async () => {
  const up = { database: true, queue: true };
  expect(await serviceHealth()).toEqual({ ...up, ok: false, worker: false, sandbox: null });
  const sandbox = { status: "unsandboxed", reason: "No bubblewrap" };
  await publishHeartbeat("one", { status: "sandboxed" });
  await publishHeartbeat("two", sandbox);
  expect(await serviceHealth()).toEqual({ ...up, ok: true, worker: true, sandbox });
});
