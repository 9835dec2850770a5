import { execFile } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { testServerUrl } from "../testing/test-database.ts";
import { deployMigrations } from "./deploy-migrations.ts";
import { PRISMA_FOLDER, readMigrations, writeMigration } from "./migration-files.ts";
import { createScratchDatabase, runSql } from "./scratch-database.ts";
import { unmigratedChanges } from "./unmigrated-changes.ts";

const names = readMigrations(PRISMA_FOLDER).migrationDirectories.map(({ path }) => path);

async function emptyDatabase() {
  const scratch = await createScratchDatabase(testServerUrl());
  onTestFinished(() => scratch.drop());
  return scratch.url;
}

function copyOfPrismaFolder() {
  const folder = mkdtempSync(join(tmpdir(), "proctor-prisma-"));
  cpSync(PRISMA_FOLDER, folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function migrate(url, ...args) {
  return promisify(execFile)(process.execPath, [join(import.meta.dirname, "main.ts"), ...args], {
    env: { DATABASE_URL: url },
  });
}

test("the schema and the migrations agree", async () => {
  expect(await unmigratedChanges(testServerUrl())).toBeNull();
});

test("a change to the schema shows until its migration is written", async () => {
  const folder = copyOfPrismaFolder();
  appendFileSync(join(folder, "schema.prisma"), "\nmodel Note {\n  id Int @id\n}\n");
  const changes = await unmigratedChanges(testServerUrl(), folder);
  expect(changes).toContain('CREATE TABLE "Note"');

  writeMigration(folder, "notes", changes);
  expect(await unmigratedChanges(testServerUrl(), folder)).toBeNull();
});

test("a new migration sorts last, even on a machine whose clock is behind", () => {
  const folder = copyOfPrismaFolder();
  vi.setSystemTime(0);
  onTestFinished(() => void vi.useRealTimers());
  writeMigration(folder, "notes", "");
  expect(readMigrations(folder).migrationDirectories.at(-1).path).toMatch(/^\d{14}_notes$/);
});

test("two deploys at once apply each migration once", async () => {
  const url = await emptyDatabase();
  const results = await Promise.all([migrate(url, "deploy"), migrate(url, "deploy")]);
  expect(new Set(results.map(({ stdout, stderr }) => stdout + stderr))).toEqual(
    new Set([`Applied ${names.join(", ")}.\n`, "The database is up to date.\n"]),
  );
});

test("a migration that fails says why, leaves nothing, and is applied once mended", async () => {
  const [url, folder] = [await emptyDatabase(), copyOfPrismaFolder()];
  const script = writeMigration(folder, "notes", "CREATE TABLE notes (); SELECT 1 / 0;");
  await expect(deployMigrations(url, folder)).rejects.toThrow("division by zero");
  expect(await runSql(url, "SELECT to_regclass('notes') AS notes")).toEqual([{ notes: null }]);

  writeFileSync(script, "CREATE TABLE notes ();");
  expect(await deployMigrations(url, folder)).toEqual([expect.stringMatching(/_notes$/)]);
  await expect(deployMigrations(url)).rejects.toThrow(/Another version .*_notes/);
});

test("an applied migration may change its line ends, and nothing else", async () => {
  const [url, folder] = [await emptyDatabase(), copyOfPrismaFolder()];
  await deployMigrations(url, folder);
  const script = join(folder, "migrations", names[0], "migration.sql");
  writeFileSync(script, readFileSync(script, "utf8").replaceAll("\n", "\r\n"));
  expect(await deployMigrations(url, folder)).toEqual([]);

  appendFileSync(script, "SELECT 1;");
  await expect(deployMigrations(url, folder)).rejects.toThrow("Edited after being applied");
});

test("a database that does not exist gets one line and a failing exit", async () => {
  const url = new URL("/no_such_database", testServerUrl()).href;
  await expect(migrate(url, "deploy")).rejects.toMatchObject({
    code: 1,
    stderr: 'Cannot migrate the database. database "no_such_database" does not exist\n',
  });
});
