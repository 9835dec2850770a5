import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { closeQueue, inTurn } from "./index.ts";
import { emptyQueue, useTestQueue } from "./testing.ts";

const HOUR_MS = 3_600_000;

beforeEach(useTestQueue);
afterAll(closeQueue);

test("of all who ask in one period, one does the chore", async () => {
  const [sweep, other] = [vi.fn(), vi.fn()];
  await Promise.all(Array.from({ length: 20 }, () => inTurn("sweep", HOUR_MS, sweep)));
  await inTurn("other", HOUR_MS, other);
  expect(sweep).toHaveBeenCalledOnce();
  expect(other).toHaveBeenCalledOnce();
});

test("the turn comes again after the period, and at once if Redis is emptied", async () => {
  const sweep = vi.fn();
  await inTurn("sweep", HOUR_MS, sweep);
  await emptyQueue();
  await inTurn("sweep", 20, sweep);
  expect(sweep).toHaveBeenCalledTimes(2);
  await vi.waitFor(async () => {
    await inTurn("sweep", HOUR_MS, sweep);
    expect(sweep).toHaveBeenCalledTimes(3);
  }, 10_000);
});

test("everyone has the turn while Redis is away", async () => {
  await using away = createServer((socket) => socket.destroy());
  await once(away.listen(0, "127.0.0.1"), "listening");
  process.env.REDIS_URL = `redis://127.0.0.1:${away.address().port}`;
  const sweep = vi.fn();
  await Promise.all([inTurn("sweep", HOUR_MS, sweep), inTurn("sweep", HOUR_MS, sweep)]);
  expect(sweep).toHaveBeenCalledTimes(2);
});
