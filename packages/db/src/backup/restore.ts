import { createInterface } from "node:readline";
import { type Readable, pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type pg from "pg";
import type { ZodType } from "zod";
import { deployMigrations } from "../migrate/deploy-migrations.ts";
import { PRISMA_FOLDER, readMigrations } from "../migrate/migration-files.ts";
import { entry, head } from "./backup-file.ts";
import { type Table, asOwner, lastMigration, listOrganizationIds, listTables } from "./catalog.ts";

type ReadLine = <Line>(schema: ZodType<Line>) => Promise<Line | undefined>;

const DAMAGED = "The file is not a whole backup of Proctor. No row was restored.";

/**
 * Migrates an empty database as far as the backup's version, loads every row or none, and migrates
 * the rest of the way. Returns the number of rows.
 */
export async function restore(url: string, input: Readable): Promise<number> {
  const read = lineReader(input);
  const migration = (await read(head))?.migration;
  if (!migration) throw new Error(DAMAGED);
  if (!readMigrations(PRISMA_FOLDER).migrationDirectories.some(({ path }) => path === migration)) {
    throw new Error("A newer version of Proctor made this backup. Restore it with that one.");
  }
  await asOwner(url, (client) => requireEmpty(client, migration));
  await deployMigrations(url, PRISMA_FOLDER, migration);
  const count = await asOwner(url, async (client) => {
    const tables = await listTables(client);
    const putBack = await liftGuards(client, tables);
    const loaded = await loadRows(client, tables, read);
    await client.query(
      `${putBack.join("; ")}; ANALYZE ${tables.map(({ name }) => name).join(", ")}`,
    );
    return loaded;
  });
  await deployMigrations(url);
  return count;
}

function lineReader(input: Readable): ReadLine {
  // The pipeline hands its error to the last stream, and so to whoever reads the next line.
  const text = pipeline(input, createGunzip(), () => {});
  const lines = createInterface(text)[Symbol.asyncIterator]();
  return async (schema) => {
    try {
      const line = await lines.next();
      return line.done ? undefined : schema.parse(JSON.parse(line.value));
    } catch {
      throw new Error(DAMAGED);
    }
  };
}

async function requireEmpty(client: pg.Client, migration: string): Promise<void> {
  const tables = await listTables(client);
  const last = await lastMigration(client);
  const global = tables.filter(({ tenantColumn }) => !tenantColumn);
  const anyRow = global.map(({ name }) => `SELECT FROM ${name}`).join(" UNION ALL ");
  const isUsed = last
    ? (await listOrganizationIds(client)).length > 0 ||
      (await client.query(`${anyRow} LIMIT 1`)).rowCount !== 0
    : tables.length > 0;
  if (isUsed) throw new Error("The database at DATABASE_URL holds data. Name a new, empty one.");
  if (last && last > migration) {
    throw new Error(
      "The database is migrated past this backup. Name a new one, and do not migrate it.",
    );
  }
}

/** Rows arrive in no useful order, and already hold what triggers would copy. Returns the undoing. */
async function liftGuards(client: pg.Client, tables: Table[]): Promise<string[]> {
  const { rows: keys } = await client.query<{ lift: string; putBack: string }>(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS lift,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname,
             pg_get_constraintdef(oid)) AS "putBack"
    FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema::regnamespace
    ORDER BY oid`);
  const guards = [
    // Keys go back first: under forced security, their check would see no row and pass.
    ...keys,
    ...tables.map(({ name, isForced }) => ({
      lift: `ALTER TABLE ${name} DISABLE TRIGGER USER, NO FORCE ROW LEVEL SECURITY`,
      putBack: `ALTER TABLE ${name} ENABLE TRIGGER USER, ${isForced ? "" : "NO "}FORCE ROW LEVEL SECURITY`,
    })),
  ];
  await client.query(guards.map(({ lift }) => lift).join("; "));
  return guards.map(({ putBack }) => putBack);
}

async function loadRows(client: pg.Client, tables: Table[], read: ReadLine): Promise<number> {
  let count = 0;
  for (;;) {
    const line = await read(entry);
    // Reading to the end is what checks gzip's checksum.
    if (line && "rowsInAll" in line && line.rowsInAll === count && !(await read(entry)))
      return count;
    if (!line || "rowsInAll" in line || !tables.some(({ name }) => name === line.table)) {
      throw new Error(DAMAGED);
    }
    const { table, rows } = line;
    await client.query(`INSERT INTO ${table} SELECT * FROM unnest($1::${table}[])`, [rows]);
    count += rows.length;
  }
}
