import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import pg from "pg";
import { asLine } from "./backup-file.ts";
import { asOwner, lastMigration, listOrganizationIds, listTables } from "./catalog.ts";

const ROWS_AT_ONCE = 200;
/** A line must fit in one string, and 200 blobs might not. */
const LINE_CHARACTERS = 4_000_000;

/**
 * Writes one snapshot while the service runs, and returns the number of rows. `pg_dump` needs a role
 * that bypasses row-level security, which managed services seldom give, so this reads as each
 * organization in turn.
 */
export function backUp(url: string, output: Writable): Promise<number> {
  return asOwner(url, async (client) => {
    const migration = await lastMigration(client);
    if (!migration) throw new Error("The database at DATABASE_URL holds nothing of Proctor's.");
    let rowsInAll = 0;
    async function* lines(first: string): AsyncGenerator<string> {
      yield first;
      for await (const batch of everyBatch(client)) {
        rowsInAll += batch.rows.length;
        yield asLine(batch);
      }
      yield asLine({ rowsInAll });
    }
    await pipeline(lines(asLine({ proctorBackup: 1, migration })), createGzip(), output);
    return rowsInAll;
  });
}

type Batches = AsyncGenerator<{ table: string; rows: string[] }>;

async function* everyBatch(client: pg.Client): Batches {
  const tables = await listTables(client);
  for (const { name, tenantColumn } of tables) {
    if (!tenantColumn) yield* batches(client, name, "true");
  }
  for (const id of await listOrganizationIds(client)) {
    await client.query("SELECT set_config('proctor.organization_id', $1, true)", [id]);
    for (const { name, tenantColumn } of tables) {
      // No policy filters for a superuser.
      if (tenantColumn) yield* batches(client, name, `${tenantColumn} = ${pg.escapeLiteral(id)}`);
    }
  }
}

async function* batches(client: pg.Client, table: string, where: string): Batches {
  await client.query(
    `DECLARE batch NO SCROLL CURSOR FOR SELECT (t.*)::text AS row FROM ${table} t WHERE ${where}`,
  );
  for (let fetched = ROWS_AT_ONCE; fetched === ROWS_AT_ONCE;) {
    const result = await client.query<{ row: string }>(`FETCH ${ROWS_AT_ONCE} FROM batch`);
    const rows = result.rows.map(({ row }) => row);
    fetched = rows.length;
    const characters = rows.reduce((sum, row) => sum + row.length, 0);
    if (characters > LINE_CHARACTERS) yield* rows.map((row) => ({ table, rows: [row] }));
    else if (fetched > 0) yield { table, rows };
  }
  await client.query("CLOSE batch");
}
