import { createHash } from "node:crypto";
import { mkdir, mkdtemp, readdir, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeFolder } from "./remove-folder.ts";

/** One run's folders on the host. */
export interface Workspace extends AsyncDisposable {
  checkout: string;
  output: string;
  scratch: string;
}

/**
 * A workspace is not in the data folder, because that is usually inside Proctor's own checkout,
 * and unsandboxed tools that look upwards would take its packages and settings for the project's.
 */
export async function openWorkspace(dataDir: string): Promise<Workspace> {
  const parent = await realpath(tmpdir());
  const prefix = workspacePrefix(dataDir);
  await removeAbandoned(parent, prefix);

  const root = await mkdtemp(join(parent, `${prefix}${process.pid}-`));
  const folders = { checkout: join(root, "repository"), output: join(root, "output") };
  for (const folder of Object.values(folders)) await mkdir(folder);
  return { ...folders, scratch: root, [Symbol.asyncDispose]: () => removeFolder(root) };
}

export function workspacePrefix(dataDir: string): string {
  return `proctor-${createHash("sha256").update(dataDir).digest("hex").slice(0, 8)}-`;
}

/** Those of a worker that was killed before it could remove them. */
async function removeAbandoned(parent: string, prefix: string): Promise<void> {
  for (const name of await readdir(parent)) {
    if (!name.startsWith(prefix) || isRunning(parseInt(name.slice(prefix.length)))) continue;
    // Another worker may be removing it too, and a leftover must not fail this run.
    await removeFolder(join(parent, name)).catch(() => {});
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
