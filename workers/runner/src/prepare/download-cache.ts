import { createHash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";

/** Install scripts can write to a cache, so no two repositories or branches share one. */
export async function downloadCache(
  dataDir: string,
  repositoryId: string,
  branch: string,
): Promise<string> {
  const parent = join(dataDir, "cache", folderName(repositoryId));
  await mkdir(parent, { recursive: true, mode: 0o700 });
  const folder = join(parent, folderName(branch));
  await mkdir(folder, { recursive: true });
  return folder;
}

function folderName(name: string): string {
  const hash = createHash("sha256").update(name).digest("hex").slice(0, 12);
  return `${name.replace(/[^\w-]/g, "_").slice(0, 40)}-${hash}`;
}
