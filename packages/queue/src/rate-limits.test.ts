import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, beforeEach, expect, test } from "vitest";
import { connection, keyPrefix } from "./connection.ts";
import { closeQueue, countAgainst } from "./index.ts";
import { useTestQueue } from "./testing.ts";

const LIMIT = { name: "pages", count: 3, seconds: 3600 };
const connected = () => connection().redis.ping();
const countMany = (times) =>
  Promise.all(Array.from({ length: times }, () => countAgainst(LIMIT, "a")));

beforeEach(useTestQueue);
afterAll(closeQueue);

test("a client is refused past its limit, on any connection, until the window ends", async () => {
  await connected();
  expect((await countMany(20)).filter((wait) => wait === null)).toHaveLength(3);
  await closeQueue();
  await connected();
  expect(await countAgainst(LIMIT, "a")).toSatisfy((wait) => wait > 3000 && wait <= 3600);
  expect(await countAgainst(LIMIT, "b")).toBeNull();
  expect(await countAgainst({ ...LIMIT, name: "actions" }, "a")).toBeNull();

  await connection().redis.expire(`${keyPrefix()}:rate:pages:a`, 0);
  expect(await countAgainst(LIMIT, "a")).toBeNull();
});

test("nobody is refused while Redis is away", async () => {
  await using away = createServer((socket) => socket.destroy());
  await once(away.listen(0, "127.0.0.1"), "listening");
  process.env.REDIS_URL = `redis://127.0.0.1:${away.address().port}`;
  expect(await countMany(5)).toEqual(Array(5).fill(null));
  await closeQueue();
});

test("nobody is refused when Redis answers with an error", async () => {
  await connection().redis.set(`${keyPrefix()}:rate:pages:a`, "no number", "EX", 60);
  expect(await countMany(5)).toEqual(Array(5).fill(null));
});
