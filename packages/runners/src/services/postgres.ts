import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Service } from "./service.ts";

const DEBIAN = "/usr/lib/postgresql";
const USER = "postgres";
const DATABASE = "test";
/** Its data is thrown away, and it starts again for every run that uses it. */
const QUICK = [
  ["listen_addresses=", "lc_messages=C", "shared_buffers=16MB", "dynamic_shared_memory_type=mmap"],
  ["fsync=off", "full_page_writes=off", "synchronous_commit=off", "autovacuum=off", "jit=off"],
].flat();
/** Text sorts as on a usual server, whatever locales this machine has. */
const LOCALE = "-E UTF8 --locale=C --locale-provider=icu --icu-locale=en-US";
const PROTOCOL_3 = "\0\x03";
const READY_FOR_QUERY = "Z\0\0\0\x05I";

export const postgres: Service = {
  name: "postgres",
  title: "Postgres",
  programs: ["postgres"],
  folders: () =>
    (existsSync(DEBIAN) ? readdirSync(DEBIAN) : [])
      .sort((a, b) => Number(b) - Number(a))
      .map((version) => join(DEBIAN, version, "bin")),
  socketName: ".s.PGSQL.5432",
  discardSignal: "SIGQUIT",
  // The config allows only letters, digits, _ and - in these names.
  create: ({ user = USER, database = DATABASE }) =>
    [
      `"\${1%/*}/initdb" -D "$0" -U ${user} -A trust ${LOCALE} --no-sync --wal-segsize=1`,
      database === "postgres"
        ? "true"
        : `echo 'CREATE DATABASE "${database}"' | "$1" --single -F -D "$0" postgres`,
    ].join(" && "),
  serveArguments: ({ data, sockets }) =>
    [["-D", data, "-k", sockets, "-p", "5432"], ...QUICK.map((setting) => ["-c", setting])].flat(),
  variables: (port, { user = USER, database = DATABASE }) => ({
    DATABASE_URL: `postgresql://${user}:postgres@127.0.0.1:${port}/${database}`,
    PGHOST: "127.0.0.1",
    PGPORT: String(port),
    PGUSER: user,
    PGPASSWORD: "postgres",
    PGDATABASE: database,
  }),
  greetingIn: (packet) =>
    packet.startsWith("\0") && packet.startsWith(PROTOCOL_3, 4) ? packet : "",
  greeted: { send: "", answer: READY_FOR_QUERY },
};
