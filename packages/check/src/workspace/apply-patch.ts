import { lstatSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { badUsage } from "@proctor/core";
import type { Patch } from "./workspace.ts";

/** Writes only in the copy: a link on a file's way, which could lead to the user's own files, is replaced. */
export function applyPatch(root: string, patch: Patch): void {
  for (const { path, base64, kind } of patch) {
    const names = path.split("/");
    if (names.some((name) => ["", ".", "..", ".git"].includes(name.toLowerCase()))) {
      throw badUsage(`${path} is not a path inside the repository.`, "Leave it out of the change.");
    }
    const folders = names.slice(0, -1).map((_, index) => join(root, ...names.slice(0, index + 1)));
    if (base64 === null && !folders.every(isFolder)) continue;
    for (const folder of folders) {
      if (isFolder(folder)) continue;
      rmSync(folder, { force: true });
      mkdirSync(folder);
    }
    const file = join(root, path);
    const old = lstatSync(file, { throwIfNoEntry: false });
    if (base64 === null && old?.isDirectory()) continue;
    rmSync(file, { force: true, recursive: true });
    if (base64 === null) continue;
    const bytes = Buffer.from(base64, "base64");
    const isExecutable = kind ? kind === "executable" : old?.isFile() && old.mode & 0o100;
    if (kind === "link") symlinkSync(bytes, file);
    else writeFileSync(file, bytes, { mode: isExecutable ? 0o755 : 0o644 });
  }
}

function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
