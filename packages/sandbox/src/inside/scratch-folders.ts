import { mkdir } from "node:fs/promises";
import { join } from "node:path";

export async function scratchFolders(scratch: string): Promise<{ home: string; tmp: string }> {
  const folders = { home: join(scratch, "home"), tmp: join(scratch, "tmp") };
  for (const folder of Object.values(folders)) await mkdir(folder, { recursive: true });
  return folders;
}
