import { once } from "node:events";
import { createServer } from "node:net";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import {
  closeQueue,
  consumeSteps,
  enqueueSteps,
  jobsAhead,
  readHeartbeats,
  removeHeartbeat,
  withdrawSteps,
  writeHeartbeat,
} from "./index.ts";
import { useTestQueue, waitingStepIds } from "./testing.ts";

const job = { organizationId: "o", stepId: "s" };
const owed = { ...job, attempt: 0, priority: 1 };
const patiently = { timeout: 30_000 };

beforeEach(useTestQueue);
afterEach(closeQueue);

test("a step is queued once for each attempt", async () => {
  for (const attempt of [0, 0, 1]) await enqueueSteps([{ ...owed, attempt }]);
  expect(await waitingStepIds()).toEqual(["s", "s"]);
});

test("steps go by their latest priority, then in the order in which they got it", async () => {
  const step = (stepId, priority) => ({ ...owed, stepId, priority });
  for (const each of [step("a", 3), step("b", 2), step("c", 2), step("a", 2), step("b", 2)]) {
    await enqueueSteps([each]);
  }
  expect(await waitingStepIds()).toEqual(["b", "c", "a"]);
  await withdrawSteps([step("b")]);
  expect(await Promise.all(["a", "b", "c"].map((id) => jobsAhead(step(id))))).toEqual([
    1,
    undefined,
    0,
  ]);
});

test("a job whose handler threw is reported, and can be queued again", async () => {
  const [handled, errors] = [[], []];
  const consumer = consumeSteps(
    async (delivered) => {
      if (handled.push(delivered) === 1) throw new Error("no database");
    },
    (error) => errors.push(error.message),
  );
  onTestFinished(() => consumer.close());

  await enqueueSteps([owed]);
  await expect.poll(() => errors, patiently).toEqual(["no database"]);
  await enqueueSteps([owed]);
  await expect.poll(() => handled, patiently).toEqual([job, job]);
});

test("a heartbeat lasts until it expires or is removed", async () => {
  await writeHeartbeat("brief", { name: "brief" }, 1);
  await writeHeartbeat("steady", { name: "steady" }, 600_000);
  await expect.poll(readHeartbeats, patiently).toEqual([{ name: "steady" }]);
  await removeHeartbeat("steady");
  expect(await readHeartbeats()).toEqual([]);
});

test("with Redis away, queueing fails rather than hangs", async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  process.env.REDIS_URL = `redis://127.0.0.1:${server.address().port}`;
  await expect(enqueueSteps([owed])).rejects.toThrow(/retries|timed out/);
});
