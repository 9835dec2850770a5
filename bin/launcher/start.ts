import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { SetUpError, progress } from "../bootstrap/messages.mjs";
import { ROOT, findProgram } from "../bootstrap/paths.mjs";
import { tryLock } from "./processes/file-lock.ts";
import { launch } from "./processes/launch.ts";
import type { Supervisor } from "./processes/supervisor.ts";
import { keptSecret } from "./servers/kept-secret.ts";
import { ownServerUrl } from "./servers/own-server.ts";
import { LOOPBACK, requireFreePort } from "./servers/ports.ts";
import { startPostgres } from "./servers/postgres.ts";
import { startValkey } from "./servers/valkey.ts";
import { build } from "./set-up/build.ts";
import { startSettings } from "./start-settings.ts";

await launch(start, { codeWhenStopped: 0 });

async function start(supervisor: Supervisor): Promise<never> {
  const { port, dataDir, url } = startSettings(process.env);
  if (!findProgram(["git"])) throw new SetUpError("git is not on PATH. Install it and try again.");
  const folder = claimDataDir(supervisor, dataDir);
  await requireFreePort(port);
  const ownDatabase = await ownServerUrl("DATABASE_URL", process.env);
  const ownRedis = await ownServerUrl("REDIS_URL", process.env);

  await build(supervisor);

  const embedded = [!ownDatabase && "the database", !ownRedis && "the queue"].filter(Boolean);
  if (embedded.length > 0) progress(`Starting ${embedded.join(" and ")}, with data in ${dataDir}`);
  const env = {
    PROCTOR_LOG_FORMAT: "text",
    ...process.env,
    DATABASE_URL: ownDatabase ?? (await startPostgres(supervisor, folder)),
    REDIS_URL: ownRedis ?? (await startValkey(supervisor, folder)),
    PORT: String(port),
    PROCTOR_URL: url,
    PROCTOR_DATA_DIR: dataDir,
    PROCTOR_ENCRYPTION_KEY:
      process.env.PROCTOR_ENCRYPTION_KEY?.trim() || keptSecret(join(folder, "encryption-key")),
    NODE_ENV: "production",
  };
  const migrate = ["node", "packages/db/src/migrate/main.ts", "deploy"];
  await supervisor.run("Migrating the database", migrate, { env });

  progress("Starting the web app and a worker");
  const secrets = {
    AUTH_SECRET: keptSecret(join(folder, "auth-secret")),
    PROCTOR_LOCAL_SECRET: keptSecret(join(folder, "sign-in-secret")),
  };
  supervisor.serve("The worker", ["node", "workers/runner/src/main.ts"], {
    env,
    output: "shown",
    stopSignal: "INT",
  });
  supervisor.serve("The web app", ["next", "start", "--hostname", LOOPBACK, "--port", env.PORT], {
    cwd: join(ROOT, "apps", "web"),
    // The two cannot share a port, and the worker has the fleet's figures too.
    env: { ...env, ...secrets, PROCTOR_MONITOR_PORT: "" },
    // Its greeting names an address that has no session, right above the link that has one.
    output: "errors",
  });
  await supervisor.waitUntil(`http://localhost:${port}/api/health`, () => isHealthy(port));

  const link = `${url}/sign-in?secret=${secrets.PROCTOR_LOCAL_SECRET}`;
  console.log(`\nProctor is ready. Sign in with this link, and stop with Ctrl-C:\n\n  ${link}\n`);
  supervisor.onClose(() => progress("Stopping"));
  return supervisor.untilAborted();
}

/** Returns the folder for servers and secrets, which is private even if the data folder is not. */
function claimDataDir(supervisor: Supervisor, dataDir: string): string {
  const folder = join(dataDir, "servers");
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw new SetUpError(`Cannot keep data in ${dataDir} (${reason}). Set PROCTOR_DATA_DIR.`);
  }
  const release = tryLock(join(folder, "start.lock"));
  if (!release) {
    throw new SetUpError(
      `Proctor is already running on ${dataDir}. Stop it, or set another PROCTOR_DATA_DIR and PORT.`,
    );
  }
  supervisor.onClose(release);
  return folder;
}

async function isHealthy(port: number): Promise<boolean> {
  const request = { signal: AbortSignal.timeout(5000) };
  const response = await fetch(`http://${LOOPBACK}:${port}/api/health`, request).catch(() => null);
  await response?.body?.cancel();
  return response?.status === 200;
}
