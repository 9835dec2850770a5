import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A free port and an empty data folder. Playwright's workers load the config again, and inherit them. */
export async function reserveProductSettings(): Promise<{ port: string; dataDir: string }> {
  const port = (process.env.PROCTOR_E2E_PORT ??= await freePort());
  process.env.PROCTOR_E2E_FOLDER ??= temporaryFolder();
  return { port, dataDir: scratchPath("data") };
}

/** A path in a folder that is removed when the tests end. */
export function scratchPath(name: string): string {
  return join(setting("PROCTOR_E2E_FOLDER"), name);
}

/** The link that the product printed as it started. */
export function signInLink(): string {
  return setting("PROCTOR_E2E_SIGN_IN_LINK");
}

export async function listenOnLoopback(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (address === null || typeof address === "string") throw new Error("The server has no port.");
  return address.port;
}

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run these tests with: npm test -- e2e`);
  return value;
}

export async function freePort(): Promise<string> {
  await using server = createServer();
  return String(await listenOnLoopback(server));
}

function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "proctor-e2e-"));
  // Started by root, Postgres runs as another user, who has to pass through.
  chmodSync(folder, 0o755);
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
