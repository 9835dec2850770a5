import { execFile } from "node:child_process";
import { rm, stat, statfs, truncate, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);

/** It holds one run's files, so nothing on it has to survive a crash. */
const QUICK_FORMAT = [
  ["-q", "-m", "0", "-i", "8192", "-O", "^has_journal,^resize_inode,sparse_super2"],
  ["-E", "nodiscard,lazy_itable_init=1,num_backup_sb=0"],
].flat();
const NEARLY_NOTHING = 0.02;

/** Puts a file system of this size on an empty folder. Needs root. Only what is written takes room. */
export async function mountLimitedDisk(folder: string, bytes: number): Promise<void> {
  const image = imageOf(folder);
  try {
    await writeFile(image, "", { mode: 0o600 });
    await truncate(image, bytes);
    await run("mkfs.ext4", [...QUICK_FORMAT, image]);
    await run("mount", [
      "-t",
      "ext4",
      "-o",
      "loop,nosuid,nodev,noatime,noinit_itable,nobarrier",
      image,
      folder,
    ]);
  } finally {
    // The loop device keeps it, and gives its room back with the mount.
    await rm(image, { force: true });
  }
}

/** Does nothing to a folder that is no mount. */
export async function unmountDisk(folder: string): Promise<void> {
  const [own, parent] = await Promise.all([stat(folder), stat(dirname(folder))]);
  if (own.dev !== parent.dev) await run("umount", ["--lazy", folder]);
}

export async function isDiskFull(folder: string): Promise<boolean> {
  const { bavail, blocks, ffree, files } = await statfs(folder);
  return bavail < blocks * NEARLY_NOTHING || ffree < files * NEARLY_NOTHING;
}

function imageOf(folder: string): string {
  return `${folder}.image`;
}
