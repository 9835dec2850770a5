import { once } from "node:events";
import { createServer } from "node:net";
import { parseConfig } from "@proctor/core";
import { Redis } from "ioredis";
import pg from "pg";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { openServicePool } from "./service-pool.ts";

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });

const open = (text) => openServicePool(parseConfig(text).services, new AbortController().signal);

let pool, one, other, seeded;
beforeAll(async () => {
  pool = await open("services:\n  postgres: { user: shop, database: shop-test }\n  redis:");
  [one, other] = [await pool.lend(0), await pool.lend(1)];
  await one.rewind(pool.empty);
  await sql(one, "CREATE TABLE orders (id serial); INSERT INTO orders DEFAULT VALUES");
  const redis = new Redis(one.variables.REDIS_URL, { db: 2 });
  await redis.set("seed", "kept");
  redis.disconnect();
  seeded = await one.keep("seeded");
});
afterAll(() => pool.close());

async function sql({ variables }, text) {
  const client = new pg.Client(variables.DATABASE_URL);
  await client.connect();
  const { rows } = await client.query(text).finally(() => client.end());
  return rows;
}

test("rewinding undoes rows, sequences, tables, roles and databases", async () => {
  for (const _ of [1, 2]) {
    await one.rewind(seeded);
    expect(await sql(one, "INSERT INTO orders DEFAULT VALUES RETURNING id")).toEqual([{ id: 2 }]);
    await sql(one, "CREATE ROLE clerk; CREATE UNLOGGED TABLE notes (); DROP TABLE orders");
    await sql(one, "CREATE DATABASE another");
  }
});

test("two runners start from the same data and share no write", async () => {
  await Promise.all([one.rewind(seeded), other.rewind(seeded)]);
  await sql(one, "DELETE FROM orders");
  expect(await sql(other, "SELECT id, current_user FROM orders")).toEqual([
    { id: 1, current_user: "shop" },
  ]);
});

test("clients that stay connected through a rewind get no error, and then see the old data", async () => {
  await one.rewind(seeded);
  const client = new pg.Client(one.variables.DATABASE_URL);
  const redis = new Redis(one.variables.REDIS_URL, { db: 2, retryStrategy: null });
  onTestFinished(() => Promise.all([client.end(), redis.quit()]));
  await client.connect();
  await client.query("BEGIN; LOCK orders; DELETE FROM orders");
  await redis.set("seed", "changed");

  const restarts = one.restarts();
  await one.rewind(seeded);
  expect(one.restarts()).toBe(restarts + 2);
  expect((await client.query("SELECT id FROM orders")).rows).toEqual([{ id: 1 }]);
  expect(await redis.get("seed")).toBe("kept");
});

test("a fixed port allows one runner, and is named when it is in use", async () => {
  const taken = createServer().listen(0, "127.0.0.1");
  await once(taken, "listening");
  onTestFinished(() => void taken.close());
  const { port } = taken.address();
  const fixed = await open(`services:\n  redis: { port: ${port} }`);
  onTestFinished(() => fixed.close());
  expect(fixed.size).toBe(1);
  await expect(fixed.lend(0)).rejects.toThrow(`Redis cannot have port ${port}`);
});

test("a server that is not installed is named", async () => {
  vi.stubEnv("PATH", "");
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(open("services: redis")).rejects.toThrow("asks for Redis, which is not installed");
});
