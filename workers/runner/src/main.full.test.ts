import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { addRepository, getRun, serviceHealth } from "@proctor/platform";
import { expect, test } from "vitest";
import {
  commit,
  ended,
  folder,
  patiently,
  queueHeldRun,
  services,
  skipExample,
  startWorker,
  useWorkers,
  viewer,
  workspaces,
} from "./fixtures/workers.ts";

useWorkers();

test("SIGTERM lets the step in hand finish, and takes no other", async () => {
  const { run, install } = await queueHeldRun();
  const worker = startWorker();
  const held = await install(1);
  const next = await addRepository(viewer, { ...viewer, source: join(folder, "missing") });
  const stopped = worker.stop("SIGTERM");
  await expect.poll(serviceHealth, patiently).toMatchObject({ worker: false });
  held.letGo();
  expect(await stopped).toBe(0);
  expect((await getRun(viewer, run.id)).failure.log).toContain("let go");
  expect((await getRun(viewer, next.run.id)).status).toBe("queued");
});

test.each(["SIGINT", "SIGTERM"])(
  "%s, with no time to drain, ends the step's processes, and the next start runs it again",
  async (signal) => {
    const { run, install } = await queueHeldRun();
    const worker = startWorker(signal === "SIGTERM" ? { PROCTOR_DRAIN_SECONDS: "0.1" } : {});
    const first = await install(1);
    await expect
      .poll(() => getRun(viewer, run.id), patiently)
      .toMatchObject({
        status: "running",
        progress: { phase: "install" },
      });

    expect(workspaces()).toHaveLength(1);
    expect(await worker.stop(signal)).toBe(0);
    await first.died();
    expect(workspaces()).toEqual([]);
    expect(await getRun(viewer, run.id)).toMatchObject({ status: "queued", progress: null });

    startWorker();
    (await install(2)).letGo();
    expect((await ended(run)).failure).toMatchObject({
      kind: "install-failed",
      log: expect.stringContaining("let go"),
    });
  },
);

test("a worker that keeps breaking fails the run by name, and tells the log and Sentry", async () => {
  await skipExample();
  const { run } = await addRepository(viewer, {
    ...viewer,
    source: commit("Start", { "a.py": "" }),
  });
  await services.sql("ALTER TABLE runs ADD CHECK (commit_sha IS NULL)");
  const events = [];
  await using sentry = createHttpServer((request, response) => {
    void readText(request).then((envelope) => {
      events.push(JSON.parse(envelope.split("\n")[2]));
      response.end();
    });
  });
  await once(sentry.listen(0, "127.0.0.1"), "listening");
  const worker = startWorker({ SENTRY_DSN: `http://key@127.0.0.1:${sentry.address().port}/1` });
  expect((await ended(run)).failure.kind).toBe("internal");
  await worker.stop("SIGTERM");
  const errors = worker.logs.filter(({ runId, err }) => runId === run.id && err);
  expect(errors.map(({ attempt }) => attempt)).toEqual([1, 2, 3]);
  expect(new Map(events.map((event) => [event.event_id, event.tags.run_id]))).toEqual(
    new Map(errors.map(({ sentryId }) => [sentryId, run.id])),
  );
});
