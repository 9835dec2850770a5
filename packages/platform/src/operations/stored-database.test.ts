import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { withTenant } from "@proctor/db";
import {
  createOrdinaryOwner,
  createScratchDatabase,
  runSql,
  testServerUrl,
} from "@proctor/db/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import * as platform from "../index.ts";
import { SECRET_CRITERION } from "../testing/repairs.ts";
import { readVariables } from "../variables/read-variables.ts";

const RESTORE = join(import.meta.dirname, "../../../db/src/backup/main.ts");

// These files are never made again. A later release adds its own beside them.
test.each(["0.1.0"])("a database that %s made opens whole, after migrating", async (release) => {
  const backup = join(import.meta.dirname, "fixtures", `${release}.backup`);
  const made = JSON.parse(readFileSync(backup.replace(/backup$/, "json"), "utf8"));
  const { admin, repositoryId, runId } = made;
  const database = await createScratchDatabase(await createOrdinaryOwner());
  vi.stubEnv("DATABASE_URL", database.url);
  vi.stubEnv("PROCTOR_ENCRYPTION_KEY", made.key);
  onTestFinished(async () => {
    await platform.closeConnections();
    await database.drop();
    vi.unstubAllEnvs();
  });
  expect(
    spawnSync(process.execPath, [RESTORE, "restore", backup], { encoding: "utf8" }),
  ).toMatchObject({ status: 0 });

  const batches = String(gunzipSync(readFileSync(backup)))
    .trim()
    .split("\n")
    .slice(1, -1)
    .map((line) => JSON.parse(line));
  const asSuperuser = new URL(new URL(database.url).pathname, testServerUrl()).href;
  for (const { table, rows } of batches)
    expect(await runSql(asSuperuser, `SELECT FROM ${table}`), table).toHaveLength(rows.length);

  const { files } = await platform.getRunReport(admin, runId);
  expect(files["shop.py"].mutants.map(({ id }) => id)).toEqual(["f", "g", "h"]);
  expect((await platform.listFindings(admin, repositoryId)).items).toMatchObject([
    { id: "g", state: "back" },
    { id: "f", state: "still" },
  ]);
  expect((await platform.getFinding(admin, repositoryId, "h")).dismissal.reason).toBe(
    "It changes nothing.",
  );
  expect((await platform.openShare(made.token)).run).toMatchObject({
    number: 3,
    status: "succeeded",
  });
  expect(await platform.listDisagreements(admin, repositoryId, "main")).toHaveLength(1);
  expect(
    JSON.stringify(await platform.getTask(admin, { repositoryId, path: "shop.py" })),
  ).toContain(SECRET_CRITERION);
  expect((await platform.getRepair(admin, made.repairId)).report.outcome).toBe("repaired");
  expect((await platform.getRoomRun(admin, made.roomRunId)).findings).toMatchObject([
    { title: "The manual is wrong about saving", state: "new" },
  ]);
  expect(await withTenant(admin.organizationId, (tx) => readVariables(tx, repositoryId))).toEqual({
    API_KEY: "hunter22",
  });
});
