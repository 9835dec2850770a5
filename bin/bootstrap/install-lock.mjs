import { readlinkSync, rmSync, symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { progress } from "./messages.mjs";

/**
 * Lets one process at a time install the tools. The lock is a link to its holder's process id,
 * so it is made in one step and one that a killed process left can be told apart.
 * @param {string} path
 * @param {() => Promise<void>} install
 */
export async function withInstallLock(path, install) {
  for (let tries = 0; !tryLock(path); tries += 1) {
    if (tries === 1) progress(`Waiting for another set-up (if there is none, remove ${path})`);
    await sleep(250);
  }
  try {
    await install();
  } finally {
    rmSync(path, { force: true });
  }
}

/** @param {string} path */
function tryLock(path) {
  try {
    symlinkSync(String(process.pid), path);
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  try {
    process.kill(Number(readlinkSync(path)), 0);
  } catch (error) {
    if (codeOf(error) === "ESRCH") rmSync(path, { force: true });
  }
  return false;
}

/** @param {unknown} error */
export function codeOf(error) {
  return error instanceof Error && "code" in error ? error.code : undefined;
}
