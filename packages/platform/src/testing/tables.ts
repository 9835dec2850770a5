import type { TestServices } from "./test-services.ts";

/** The organization's rows in every tenant table there is, by table. */
export async function readTables(
  services: TestServices,
  organizationId: string,
): Promise<Record<string, unknown[]>> {
  const tables = await services.sql("SELECT tablename FROM pg_tables WHERE rowsecurity");
  const reads = tables.map(({ tablename }) => {
    const table = String(tablename);
    return `SELECT '${table}' AS name, coalesce(json_agg(t ORDER BY t::text), '[]') AS rows
      FROM ${table} t WHERE ${table === "organizations" ? "id" : "organization_id"} = $1`;
  });
  const all = await services.sql(reads.join(" UNION ALL "), [organizationId]);
  return Object.fromEntries(all.map(({ name, rows }) => [String(name), rows as unknown[]]));
}
