import { PRISMA_FOLDER, readMigrations, readSchema } from "./migration-files.ts";
import { NO_FILTERS, withSchemaEngine } from "./schema-engine.ts";

/** The SQL that the migrations lack to reach the schema, or null. Works in a scratch database. */
export function unmigratedChanges(url: string, folder = PRISMA_FOLDER): Promise<string | null> {
  const schema = readSchema(folder);
  return withSchemaEngine(url, schema, async (engine) => {
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "migrations", ...readMigrations(folder) },
      to: { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content: schema }] },
      script: true,
      exitCode: true,
      filters: NO_FILTERS,
    });
    return exitCode === 0 ? null : (stdout ?? "");
  });
}
