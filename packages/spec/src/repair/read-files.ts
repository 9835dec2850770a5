import { type Dirent, lstatSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { RunFailure } from "@proctor/core";
import { readProjectFile } from "../examples/project-files.ts";

const MOST_FILES = 300_000;
const MOST_BYTES = 1_000_000;
const MOST_SOURCE = 3_000_000;
const NOT_THE_PROJECT = /^(\..*|node_modules|__pycache__)$/;

/** Plain files of a size to read, outside installed packages and hidden folders. */
export function listFiles(root: string, from = "."): string[] {
  const files: string[] = [];
  const folders = [from];
  for (const folder of folders) {
    const entries = readable(join(root, folder));
    if (folder !== from && entries.some(({ name }) => /^(pyvenv\.cfg|conda-meta)$/.test(name)))
      continue;
    for (const entry of entries) {
      const path = posix.join(folder, entry.name);
      if (entry.isDirectory() && !NOT_THE_PROJECT.test(entry.name)) folders.push(path);
      const size = entry.isFile() && lstatSync(join(root, path), { throwIfNoEntry: false })?.size;
      if (typeof size === "number" && size <= MOST_BYTES) files.push(path);
    }
    if (files.length + folders.length > MOST_FILES) {
      const message = `This folder holds more than ${MOST_FILES} files.`;
      throw new RunFailure({
        kind: "limit-reached",
        message,
        advice: "Run Proctor in one project's folder.",
      });
    }
  }
  return files.sort();
}

function readable(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // Such as a database's folder, which another user owns.
    return [];
  }
}

export function readAll(root: string, paths: readonly string[], what: string): Map<string, string> {
  let room = MOST_SOURCE;
  const refuse = (problem: string): never => {
    const advice =
      "A repair reads plain UTF-8 files of up to 1 MB, and 3 MB in all, and follows no link.";
    throw new RunFailure({ kind: "no-source", message: `${what} ${problem}.`, advice });
  };
  return new Map(
    paths.map((path) => {
      const text = readProjectFile(root, path) ?? refuse(`cannot be read from ${path}`);
      room -= text.length;
      return room < 0 ? refuse("is too large") : [path, text];
    }),
  );
}

/** Goes by the sizes alone, so that too much is refused before any of it is read. */
export function requireAtMost(
  megabytes: number,
  root: string,
  listed: readonly string[],
  what: string,
): void {
  let room = megabytes * 1_000_000;
  for (const path of listed) {
    room -= lstatSync(join(root, path), { throwIfNoEntry: false })?.size ?? 0;
    if (room >= 0) continue;
    throw new RunFailure({
      kind: "limit-reached",
      message: `The project's ${what} take more than ${megabytes} MB, which is more than a repair reads.`,
      advice: "Move generated files and data into a folder whose name starts with a dot.",
    });
  }
}
