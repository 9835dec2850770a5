import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = dirname(dirname(dirname(fileURLToPath(import.meta.url))));
export const TOOLS = join(ROOT, ".tools");
export const TOOLS_ENV = join(TOOLS, "env");
export const TOOLS_NODE = join(TOOLS_ENV, "bin", "node");
export const CLI_BUNDLE = join(ROOT, "apps", "cli", "dist", "proctor.js");

/**
 * The first of these programs that is on PATH.
 * @param {string[]} names
 * @param {string} [exceptIn] A folder of PATH to pass over.
 * @returns {string | undefined}
 */
export function findProgram(names, exceptIn) {
  const folders = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((each) => each && each !== exceptIn);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

/** @param {string} path */
export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * @param {string} path
 * @returns {string | undefined}
 */
export function readIfPresent(path) {
  return statSync(path, { throwIfNoEntry: false }) && readFileSync(path, "utf8");
}
