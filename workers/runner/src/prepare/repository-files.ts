import { closeSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { readdir, realpath } from "node:fs/promises";
import { join, posix, sep } from "node:path";
import type { RepositoryFiles } from "./install-plan.ts";

/** Manifests are far smaller, and of a lock file only the start matters. */
const MAX_BYTES = 1024 * 1024;

/** For a checkout in which nothing has run yet. A link is read only if it stays inside. */
export async function repositoryFiles(checkout: string): Promise<RepositoryFiles> {
  const root = await realpath(checkout);
  const paths: string[] = [];
  const folders = ["."];
  for (const folder of folders) {
    // A name that is not UTF-8 cannot be opened by its decoded form, and holds no project of ours.
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
    for (const entry of entries) {
      if (entry.name === ".git" || entry.name === "node_modules") continue;
      (entry.isDirectory() ? folders : paths).push(posix.join(folder, entry.name));
    }
  }
  const known = new Set(paths);
  return { paths: paths.sort(), read: (path) => (known.has(path) ? read(root, path) : undefined) };
}

function read(root: string, path: string): string | undefined {
  let target: string;
  try {
    target = realpathSync(join(root, path));
  } catch {
    return undefined;
  }
  const stats = statSync(target);
  if (!target.startsWith(root + sep) || !stats.isFile()) return undefined;

  const bytes = Buffer.alloc(Math.min(stats.size, MAX_BYTES));
  const file = openSync(target, "r");
  try {
    readSync(file, bytes);
  } finally {
    closeSync(file);
  }
  // PowerShell's `>` writes UTF-16.
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(
    bytes,
  );
}
