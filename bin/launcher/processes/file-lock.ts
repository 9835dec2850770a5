import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { progress } from "../../bootstrap/messages.mjs";
import { TOOLS } from "../../bootstrap/paths.mjs";

const SQLITE_BUSY = 5;

/**
 * Takes a lock and returns its release, or undefined if it is held. SQLite is Node's only way to
 * a kernel file lock, which ends with its holder and so can never be stale.
 */
export function tryLock(path: string): (() => void) | undefined {
  const database = new DatabaseSync(path);
  try {
    database.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    return () => database.close();
  } catch (error) {
    database.close();
    if (error instanceof Error && "errcode" in error && error.errcode === SQLITE_BUSY) return;
    throw error;
  }
}

/** Commands that share a checkout install and build one at a time. */
export async function withSetUpLock(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  for (let tries = 0; ; tries += 1) {
    signal.throwIfAborted();
    const release = tryLock(join(TOOLS, "set-up.lock"));
    if (release) return work().finally(release);
    if (tries === 20) progress("Waiting for another command in this checkout to finish building");
    await sleep(100);
  }
}
