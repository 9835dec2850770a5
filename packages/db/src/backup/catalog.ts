import pg from "pg";

export interface Table {
  /** Quoted for SQL. */
  name: string;
  /** Null for a global table. */
  tenantColumn: string | null;
  isForced: boolean;
}

/** One transaction as the database's owner, in which a row's text reads back as the same row. */
export async function asOwner<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  // A lost connection fails the next query, which is where it is reported.
  await client.on("error", () => {}).connect();
  try {
    await client.query(`
      BEGIN ISOLATION LEVEL REPEATABLE READ;
      SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'postgres';
      SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex';
      SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`);
    const result = await work(client);
    await client.query("COMMIT");
    return result;
  } finally {
    await client.end();
  }
}

/** Read from the catalog, so that a new table is backed up without being listed anywhere. */
export async function listTables(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT quote_ident(relname) AS name, relforcerowsecurity AS "isForced",
      CASE WHEN NOT relrowsecurity THEN NULL
           WHEN relname = 'organizations' THEN 'id' ELSE 'organization_id' END AS "tenantColumn"
    FROM pg_class
    WHERE relkind = 'r' AND relnamespace = current_schema::regnamespace
      AND relname <> '_prisma_migrations'
    ORDER BY relname`);
  return rows;
}

/** Null for a database that has never been migrated. */
export async function lastMigration(client: pg.Client): Promise<string | null> {
  const known = await client.query("SELECT 1 WHERE to_regclass('_prisma_migrations') IS NOT NULL");
  if (known.rowCount === 0) return null;
  const { rows } = await client.query<{ name: string | null }>(
    `SELECT max(migration_name COLLATE "C") AS name FROM _prisma_migrations`,
  );
  return rows[0]?.name ?? null;
}

/** Forced security hides every row from an ordinary owner, but the lookup role may list these. */
export async function listOrganizationIds(client: pg.Client): Promise<string[]> {
  await client.query("SELECT set_config('role', lookup_role(), true)");
  const { rows } = await client.query<{ id: string }>("SELECT id FROM organizations ORDER BY id");
  await client.query("RESET ROLE");
  return rows.map(({ id }) => id);
}
