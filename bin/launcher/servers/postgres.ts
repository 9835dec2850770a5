import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "../../bootstrap/paths.mjs";
import type { Supervisor } from "../processes/supervisor.ts";
import { keptSecret } from "./kept-secret.ts";
import { LOOPBACK, freePort } from "./ports.ts";
import { asPostgresUser, giveToPostgres } from "./postgres-user.ts";

const OWNER = "postgres";
const NO_RESPONSE = 2;

/**
 * Starts Postgres with its files in a private folder, and returns its URL. It asks for a password
 * because install scripts share this machine's loopback. It has no unix socket, whose path would
 * have to be short.
 */
export async function startPostgres(
  supervisor: Supervisor,
  folder: string,
  { durable = true, port: wanted }: { durable?: boolean; port?: number } = {},
): Promise<string> {
  const cluster = join(folder, "postgres");
  const passwordFile = join(folder, "postgres-password");
  const password = keptSecret(passwordFile);
  if (!existsSync(cluster)) await createCluster(supervisor, { cluster, passwordFile, durable });
  await clearStalePidFile(supervisor, join(cluster, "postmaster.pid"));

  const port = wanted ?? (await freePort());
  const settings = [
    `listen_addresses=${LOOPBACK}`,
    `port=${port}`,
    "unix_socket_directories=",
    `fsync=${durable}`,
  ];
  const argv = ["postgres", "-D", cluster, ...settings.flatMap((setting) => ["-c", setting])];
  // SIGTERM would wait for every client to leave.
  supervisor.serve("Postgres", asPostgresUser(argv), { stopSignal: "INT", env: postgresEnv() });
  await supervisor.waitUntil("Postgres", async () => (await ping(supervisor, port)) === 0);
  return `postgresql://${OWNER}:${password}@${LOOPBACK}:${port}/postgres`;
}

async function createCluster(
  supervisor: Supervisor,
  { cluster, passwordFile, durable }: { cluster: string; passwordFile: string; durable: boolean },
): Promise<void> {
  // Made aside and renamed, so that an interrupted first start leaves no half of a cluster.
  const draft = `${cluster}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  giveToPostgres(draft);
  const initdb = [
    "initdb",
    `--pgdata=${draft}`,
    `--username=${OWNER}`,
    `--pwfile=${passwordFile}`,
    "--auth=scram-sha-256",
    "--encoding=UTF8",
    "--locale=C",
    "--locale-provider=builtin",
    "--builtin-locale=C.UTF-8",
    ...(durable ? [] : ["--no-sync"]),
  ];
  await supervisor.run("Creating the database", asPostgresUser(initdb), { env: postgresEnv() });
  renameSync(draft, cluster);
}

/**
 * After a crash or a restart the file may name a process that is now something else, and Postgres
 * would refuse to start. A server that still answers is one that an earlier start is stopping.
 */
async function clearStalePidFile(supervisor: Supervisor, pidFile: string): Promise<void> {
  const [pid, , , port] = readIfPresent(pidFile)?.split("\n") ?? [];
  if (port) {
    await supervisor.waitUntil(
      `an earlier Postgres (process ${pid}) to stop`,
      async () => (await ping(supervisor, Number(port))) === NO_RESPONSE,
    );
  }
  rmSync(pidFile, { force: true });
}

async function ping(supervisor: Supervisor, port: number): Promise<number | null> {
  const argv = ["pg_isready", `--host=${LOOPBACK}`, `--port=${port}`, `--username=${OWNER}`];
  return (await supervisor.attempt(argv, { env: postgresEnv() })).code;
}

/** The user's own PG* settings are for some other server. */
function postgresEnv(): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" };
}
