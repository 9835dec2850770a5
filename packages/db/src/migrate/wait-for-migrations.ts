import { setTimeout as sleep } from "node:timers/promises";
import { asOwner, lastMigration } from "../backup/catalog.ts";
import { PRISMA_FOLDER, readMigrations } from "./migration-files.ts";

/** Holds a new version back until another process has migrated for it. */
export async function waitForMigrations(url: string): Promise<void> {
  const wanted = readMigrations(PRISMA_FOLDER).migrationDirectories.at(-1)?.path ?? "";
  while (((await asOwner(url, lastMigration)) ?? "") < wanted) await sleep(1000);
}
