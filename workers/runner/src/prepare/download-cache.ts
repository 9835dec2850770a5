import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { mkdir, readdir, utimes } from "node:fs/promises";
import { join } from "node:path";
import { removeFolder } from "../execute/remove-folder.ts";

const KEPT_UNUSED_MS = 14 * 24 * 60 * 60 * 1000;
/** Each pull request and merge group has its own. */
const MOST_IN_A_REPOSITORY = 10;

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
  await removeUnused(caches, Infinity);
  await removeUnused(parent, MOST_IN_A_REPOSITORY);
  return folder;
}

/** This is also how the cache of a removed repository goes. */
async function removeUnused(parent: string, most: number): Promise<void> {
  const folders = (await readdir(parent)).map((name) => {
    const folder = join(parent, name);
    return { folder, usedAt: statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0 };
  });
  for (const [rank, { folder, usedAt }] of folders.sort((a, b) => b.usedAt - a.usedAt).entries()) {
    // Another worker may be removing it too, and a leftover must not fail this run.
    if (rank >= most || Date.now() - usedAt > KEPT_UNUSED_MS)
      await removeFolder(folder).catch(() => {});
  }
}

function folderName(name: string): string {
  const hash = createHash("sha256").update(name).digest("hex").slice(0, 12);
  return `${name.replace(/[^\w-]/g, "_").slice(0, 40)}-${hash}`;
}
