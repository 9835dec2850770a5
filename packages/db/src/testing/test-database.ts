import { randomBytes } from "node:crypto";
import { closeDatabase } from "../connection.ts";
import { deployMigrations } from "../migrate/deploy-migrations.ts";
import {
  createScratchDatabase,
  runSql,
  type ScratchDatabase,
} from "../migrate/scratch-database.ts";

export { createScratchDatabase, runSql };

export function testServerUrl(): string {
  const url = process.env.TEST_DATABASE_URL;
  if (!url) throw new Error("TEST_DATABASE_URL is not set. Run the tests with `npm test`.");
  return url;
}

/** The URL of a new user like a managed service's: it may create roles, and is no superuser. */
export async function createOrdinaryOwner(): Promise<string> {
  const url = new URL(testServerUrl());
  url.username = `owner_${randomBytes(6).toString("hex")}`;
  url.password = randomBytes(12).toString("hex");
  await runSql(
    testServerUrl(),
    `CREATE ROLE ${url.username} LOGIN CREATEDB CREATEROLE PASSWORD '${url.password}'`,
  );
  return url.href;
}

/** A new, migrated database, which becomes this process's DATABASE_URL. */
export async function useTestDatabase(ownerUrl = testServerUrl()): Promise<ScratchDatabase> {
  const scratch = await createScratchDatabase(ownerUrl);
  await deployMigrations(scratch.url);
  await closeDatabase();
  process.env.DATABASE_URL = scratch.url;
  return {
    url: scratch.url,
    async drop() {
      await closeDatabase();
      await scratch.drop();
    },
  };
}
