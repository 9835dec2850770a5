import { PRISMA_FOLDER, readMigrations, readSchema } from "./migration-files.ts";
import { NO_FILTERS, withSchemaEngine } from "./schema-engine.ts";

/**
 * Applies what is pending and returns the names. A migration commits together with its record, so
 * one that fails or is interrupted leaves nothing behind and is simply tried again. With `last`,
 * it knows of no migration after that one.
 */
export function deployMigrations(
  url: string,
  folder = PRISMA_FOLDER,
  last?: string,
): Promise<string[]> {
  const migrationsList = readMigrations(folder);
  migrationsList.migrationDirectories = migrationsList.migrationDirectories.filter(
    ({ path }) => last === undefined || path <= last,
  );
  return withSchemaEngine(url, readSchema(folder), async (engine, session) => {
    // The engine's own lock gives up after ten seconds; this one waits for another deploy to end.
    await session.executeScript("SELECT pg_advisory_lock(hashtext('proctor.migrate'))");
    const { editedMigrationNames, history } = await engine.diagnoseMigrationHistory({
      migrationsList,
      optInToShadowDatabase: false,
      filters: NO_FILTERS,
    });
    if (editedMigrationNames.length > 0) {
      throw new Error(`Edited after being applied: ${editedMigrationNames.join(", ")}.`);
    }
    if (!history) return [];
    if (history.diagnostic !== "databaseIsBehind") {
      const unknown = history.unpersistedMigrationNames.join(", ");
      throw new Error(`Another version of Proctor has applied ${unknown}, which this one lacks.`);
    }

    const all = migrationsList.migrationDirectories;
    for (const name of history.unappliedMigrationNames) {
      const migrationDirectories = all.filter(({ path }) => path <= name);
      await session.executeScript("BEGIN");
      await engine.applyMigrations({
        migrationsList: { ...migrationsList, migrationDirectories },
        filters: NO_FILTERS,
      });
      await session.executeScript("COMMIT");
    }
    return history.unappliedMigrationNames;
  });
}
