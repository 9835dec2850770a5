import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Supervisor } from "../processes/supervisor.ts";
import { keptSecret } from "./kept-secret.ts";
import { LOOPBACK, acceptsConnections, freePort } from "./ports.ts";

/** Starts Valkey with its files in a private folder, and returns its URL. */
export async function startValkey(supervisor: Supervisor, folder: string): Promise<string> {
  const cwd = join(folder, "valkey");
  mkdirSync(cwd, { recursive: true });
  const password = keptSecret(join(folder, "valkey-password"));
  const port = await freePort();
  // In a file, because every user can read a command line.
  const settings = [
    `bind ${LOOPBACK}`,
    `port ${port}`,
    `requirepass ${password}`,
    "appendonly yes",
    'save ""',
    "maxmemory-policy noeviction",
  ];
  writeFileSync(join(cwd, "valkey.conf"), `${settings.join("\n")}\n`, { mode: 0o600 });
  supervisor.serve("Valkey", ["valkey-server", "valkey.conf"], { cwd });
  await supervisor.waitUntil("Valkey", () => acceptsConnections(port));
  return `redis://:${password}@${LOOPBACK}:${port}`;
}
