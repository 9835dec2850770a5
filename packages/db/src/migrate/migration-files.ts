import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { MigrationList } from "@prisma/schema-engine-wasm";

export const PRISMA_FOLDER = join(import.meta.dirname, "../../../../prisma");

const SCRIPT = "migration.sql";
const LOCK_FILE = "migration_lock.toml";

export function readSchema(folder: string): string {
  return readFileSync(join(folder, "schema.prisma"), "utf8");
}

/** Oldest first. */
export function readMigrations(folder: string): MigrationList {
  const baseDir = join(folder, "migrations");
  const read = (...path: string[]): string => readFileSync(join(baseDir, ...path), "utf8");
  const names = readdirSync(baseDir, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();
  return {
    baseDir,
    lockfile: { path: LOCK_FILE, content: read(LOCK_FILE) },
    shadowDbInitScript: "",
    migrationDirectories: names.map((name) => ({
      path: name,
      migrationFile: { path: SCRIPT, content: { tag: "ok", value: read(name, SCRIPT) } },
    })),
  };
}

/** Returns the path of the new script. */
export function writeMigration(folder: string, name: string, script: string): string {
  const now = Number(new Date().toISOString().slice(0, 19).replaceAll(/\D/g, ""));
  // Names give the order, so a new one must sort last even where this clock is behind.
  const last = parseInt(readMigrations(folder).migrationDirectories.at(-1)?.path ?? "0");
  const timestamp = Math.max(now, last + 1);
  const directory = join(folder, "migrations", `${timestamp}_${name}`);
  mkdirSync(directory);
  writeFileSync(join(directory, SCRIPT), script);
  return join(directory, SCRIPT);
}
