import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../bin/bootstrap/paths.mjs";
import type { Supervisor } from "../../bin/launcher/processes/supervisor.ts";
import { keptSecret } from "../../bin/launcher/servers/kept-secret.ts";
import { LOOPBACK, freePort } from "../../bin/launcher/servers/ports.ts";
import { startPostgres } from "../../bin/launcher/servers/postgres.ts";
import { startValkey } from "../../bin/launcher/servers/valkey.ts";
import { build } from "../../bin/launcher/set-up/build.ts";
import { forgetStartSettings } from "../../bin/launcher/servers/test-servers.ts";
import type { Session } from "../pages/time-page.ts";

/** Points this process's settings at a new database and queue, never at the user's own. */
export async function startStores(
  supervisor: Supervisor,
  { durable = false } = {},
): Promise<{ dataDir: string }> {
  forgetStartSettings();
  await build(supervisor);
  const folder = mkdtempSync(join(tmpdir(), "proctor-bench-"));
  // Started by root, Postgres runs as another user, who has to pass through.
  chmodSync(folder, 0o755);
  supervisor.onClose(() => rmSync(folder, { recursive: true, force: true }));
  process.env.DATABASE_URL = await startPostgres(supervisor, folder, { durable });
  process.env.REDIS_URL = await startValkey(supervisor, folder);
  const migrate = ["node", join(ROOT, "packages/db/src/migrate/main.ts"), "deploy"];
  await supervisor.run("Migrating the database", migrate);
  return { dataDir: join(folder, "data") };
}

/** Runs `npm start` on those stores, and signs in as the local user. */
export async function startService(supervisor: Supervisor, dataDir: string): Promise<Session> {
  const port = String(await freePort());
  const url = `http://${LOOPBACK}:${port}`;
  const env = { ...process.env, PORT: port, PROCTOR_URL: url, PROCTOR_DATA_DIR: dataDir };
  supervisor.serve("Proctor", ["node", join(ROOT, "bin", "start")], { env });
  await supervisor.waitUntil("Proctor", () =>
    fetch(`${url}/api/health`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
  const secret = keptSecret(join(dataDir, "servers", "sign-in-secret"));
  const { headers } = await fetch(`${url}/sign-in?secret=${secret}`, { redirect: "manual" });
  return {
    url,
    cookie: headers
      .getSetCookie()
      .map((each) => each.split(";")[0])
      .join("; "),
  };
}
