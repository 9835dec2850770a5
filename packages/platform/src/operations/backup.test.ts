import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { withTenant } from "@proctor/db";
import {
  createOrdinaryOwner,
  createScratchDatabase,
  runSql,
  testServerUrl,
} from "@proctor/db/testing";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { NotFoundError } from "../access/errors.ts";
import { readApp } from "../app/stored-app.ts";
import { closeConnections } from "../health/close-connections.ts";
import { getRunReport, listFindings, listRepositories, startRun } from "../index.ts";
import { createToken, setSlackWebhook, testSlackWebhook } from "../index.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { seedAnswers } from "../testing/questions.ts";
import { seedRepair } from "../testing/repairs.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { seedFinishedRun, seedOrganization } from "../testing/seed.ts";

const COMMAND = join(import.meta.dirname, "../../../db/src/backup/main.ts");
const AWKWARD = 'Say "a,b" \\ (é\u2028😀)\r\nNULL';

let scene, ours, theirs, attempt, folder, backup;

async function command(url, args, input) {
  const child = spawn(process.execPath, [COMMAND, ...args], { env: { DATABASE_URL: url } });
  child.stdin.on("error", () => {}).end(input);
  const [[code], stdout, stderr] = await Promise.all([
    once(child, "close"),
    buffer(child.stdout),
    text(child.stderr),
  ]);
  return { code, stdout, stderr };
}

async function freshDatabase() {
  const database = await createScratchDatabase(await createOrdinaryOwner());
  onTestFinished(() => database.drop());
  return database.url;
}

const asSuperuser = (url) => new URL(new URL(url).pathname, testServerUrl()).href;

/** Every row, and everything that guards them, with the two roles' names made alike. */
async function contents(url) {
  const query = (sql) => runSql(asSuperuser(url), sql);
  const own = "'public'::regnamespace";
  const all = {
    guards: await query(`
      SELECT regexp_replace(line, '(proctor_[a-z]+|owner)_[0-9a-f]+', '\\1', 'g') AS line FROM (
        SELECT concat_ws(' ', relname, relrowsecurity, relforcerowsecurity, relacl)
          FROM pg_class WHERE relnamespace = ${own}
        UNION ALL SELECT concat_ws(' ', conname, pg_get_constraintdef(oid))
          FROM pg_constraint WHERE connamespace = ${own}
        UNION ALL SELECT concat_ws(' ', tgname, tgenabled) FROM pg_trigger WHERE NOT tgisinternal
        UNION ALL SELECT concat_ws(' ', tablename, policyname, roles, qual) FROM pg_policies
        UNION ALL SELECT concat_ws(' ', proname, proowner::regrole, proacl)
          FROM pg_proc WHERE pronamespace = ${own}
      ) AS lines (line) ORDER BY 1`),
  };
  const tables = `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^_'`;
  for (const { tablename } of await query(tables)) {
    all[tablename] = await query(
      `SELECT to_jsonb(t.*)::text AS row FROM ${String(tablename)} t ORDER BY 1`,
    );
  }
  return all;
}

beforeAll(async () => {
  scene = await GitHubScene.start();
  const team = await scene.installedTeam();
  const admin = await scene.signIn(team.owner);
  await scene.finish(team.repository, {
    report: reportOf({ "shop.py": [mutant("f", "Survived")] }),
  });
  const [scored] = await scene.runs(team.repository);
  await seedAnswers(admin, scored.organizationId, scored.id);
  await seedRepair(admin, scored.organizationId, { ...scored, path: "shop.py" });
  const token = { name: "ci", scopes: ["read", "upload"], repositoryId: null, expiresAt: null };
  await createToken(admin, scored.organizationId, token);
  await setSlackWebhook(admin, scored.repositoryId, "https://slack.example.com/hook");
  await testSlackWebhook(admin, scored.repositoryId);
  [ours, theirs] = [await seedOrganization(), await seedOrganization()];
  // More findings than one batch holds.
  const faults = Array.from({ length: 450 }, (_, index) => mutant(`f${index}`, "Survived"));
  attempt = await seedFinishedRun(
    ours,
    { report: reportOf({ "a.py": faults }) },
    { subject: AWKWARD },
  );
  folder = mkdtempSync(join(tmpdir(), "proctor-backup-"));
  backup = await command(process.env.DATABASE_URL, ["backup", join(folder, "file")]);
});

afterAll(async () => {
  await scene.stop();
  rmSync(folder, { recursive: true });
});

const saved = () => readFileSync(join(folder, "file"));

test("an ordinary owner backs up to a private file, and is told to keep the key", () => {
  expect(backup).toMatchObject({ code: 0, stderr: expect.stringContaining("ENCRYPTION_KEY") });
  expect(statSync(join(folder, "file")).mode & 0o777).toBe(0o600);
});

test("a superuser's backup, through a pipe, holds each row once too", async () => {
  const { stdout } = await command(asSuperuser(process.env.DATABASE_URL), ["backup"]);
  const last = (file) => String(gunzipSync(file)).trim().split("\n").at(-1);
  expect(last(stdout)).toBe(last(saved()));
});

test("under another owner, every row and guard is back, and the service goes on", async () => {
  const read = async () => ({
    report: await getRunReport(ours, attempt.runId),
    findings: await listFindings(ours, attempt.repositoryId),
    app: (await readApp()).credentials,
  });
  const [before, rows] = [await read(), await contents(process.env.DATABASE_URL)];
  const seeded = ["runs", "blobs", "findings", "finding_spans", "usage_entries", "github_app"];
  expect(
    [...seeded, "model_keys", "tasks", "task_runs", "api_tokens", "slack_messages"].filter(
      (table) => rows[table].length === 0,
    ),
  ).toEqual([]);

  const url = await freshDatabase();
  expect(await command(url, ["restore", join(folder, "file")])).toMatchObject({ code: 0 });
  expect(await contents(url)).toEqual(rows);

  await closeConnections();
  vi.stubEnv("DATABASE_URL", url);
  onTestFinished(async () => {
    await closeConnections();
    vi.unstubAllEnvs();
  });
  expect(await read()).toEqual(before);
  await expect(getRunReport(theirs, attempt.runId)).rejects.toThrow(NotFoundError);
  expect(await withTenant(theirs.organizationId, (tx) => tx.run.count())).toBe(0);
  await expect(withTenant(ours.organizationId, (tx) => tx.usageEntry.deleteMany())).rejects.toThrow(
    /permission denied/,
  );
  expect(await listRepositories(ours, ours.organizationId)).toHaveLength(1);
  expect(await startRun(ours, { repositoryId: attempt.repositoryId })).toMatchObject({ number: 2 });
});

test("restoring over data is refused, and changes nothing", async () => {
  const before = await contents(process.env.DATABASE_URL);
  expect(await command(process.env.DATABASE_URL, ["restore"], saved())).toMatchObject({
    code: 1,
    stderr: "The database at DATABASE_URL holds data. Name a new, empty one.\n",
  });
  expect(await contents(process.env.DATABASE_URL)).toEqual(before);
});

test("a damaged file restores no row, and the whole one can follow it", async () => {
  const url = await freshDatabase();
  const lines = String(gunzipSync(saved())).split("\n");
  const damaged = [
    saved().subarray(0, -20),
    gzipSync(lines.toSpliced(1, 1).join("\n")),
    "text",
    "",
  ];
  for (const file of damaged) {
    expect(await command(url, ["restore"], file)).toMatchObject({
      code: 1,
      stderr: "The file is not a whole backup of Proctor. No row was restored.\n",
    });
  }
  expect(await command(url, ["restore"], saved())).toMatchObject({ code: 0 });
});

test("an older version's backup is migrated after loading, and a newer one's is refused", async () => {
  const url = await freshDatabase();
  const made = (migration) =>
    gzipSync(
      [
        { proctorBackup: 1, migration },
        { table: "users", rows: [`(${ours.userId},Older,2026-01-01)`] },
        { rowsInAll: 1 },
      ]
        .map((line) => JSON.stringify(line))
        .join("\n"),
    );
  expect((await command(url, ["restore"], made("99990101000000_later"))).stderr).toMatch(/newer/);
  expect(await command(url, ["restore"], made("20261225190113_initial"))).toMatchObject({
    code: 0,
  });
  expect(await runSql(url, "SELECT name, github_tokens FROM users")).toEqual([
    { name: "Older", github_tokens: null },
  ]);
});
