import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";

const NOT_PERMITTED = "42501";

export interface ScratchDatabase {
  url: string;
  drop(): Promise<void>;
}

/** An empty database on the same server, owned by the same user. */
export async function createScratchDatabase(serverUrl: string): Promise<ScratchDatabase> {
  const name = `proctor_scratch_${randomBytes(8).toString("hex")}`;
  await runSql(serverUrl, `CREATE DATABASE ${name}`);
  const url = new URL(serverUrl);
  url.pathname = `/${name}`;
  return {
    url: url.href,
    drop: () => dropDatabase(serverUrl, name),
  };
}

/** FORCE may not end a process of the server's own, such as autovacuum's, which is soon done. */
async function dropDatabase(serverUrl: string, name: string, tries = 50): Promise<void> {
  try {
    await runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`);
  } catch (error) {
    if ((error as pg.DatabaseError).code !== NOT_PERMITTED || tries === 1) throw error;
    await sleep(200);
    await dropDatabase(serverUrl, name, tries - 1);
  }
}

/** Runs SQL on a connection of its own, as the URL's user. */
export async function runSql(
  url: string,
  sql: string,
  values?: unknown[],
): Promise<Record<string, unknown>[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}
