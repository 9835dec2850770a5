import { createHash } from "node:crypto";
import { mkdir, readdir, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { removeFolder } from "../execute/remove-folder.ts";

const KEPT_UNUSED_MS = 14 * 24 * 60 * 60 * 1000;

/** Install scripts can write to a cache, so no two repositories or branches share one. */
export async function downloadCache(
  dataDir: string,
  repositoryId: string,
  branch: string,
): Promise<string> {
  const caches = join(dataDir, "cache");
  const parent = join(caches, folderName(repositoryId));
  await mkdir(parent, { recursive: true, mode: 0o700 });
  const folder = join(parent, folderName(branch));
  await mkdir(folder, { recursive: true });
  const now = new Date();
  for (const used of [parent, folder]) await utimes(used, now, now);
  for (const level of [caches, parent]) await removeUnused(level);
  return folder;
}

/** This is also how the cache of a removed repository goes. */
async function removeUnused(parent: string): Promise<void> {
  for (const name of await readdir(parent)) {
    const folder = join(parent, name);
    try {
      if (Date.now() - (await stat(folder)).mtimeMs > KEPT_UNUSED_MS) await removeFolder(folder);
    } catch {
      // Another worker may be removing it too, and a leftover must not fail this run.
    }
  }
}

function folderName(name: string): string {
  const hash = createHash("sha256").update(name).digest("hex").slice(0, 12);
  return `${name.replace(/[^\w-]/g, "_").slice(0, 40)}-${hash}`;
}
