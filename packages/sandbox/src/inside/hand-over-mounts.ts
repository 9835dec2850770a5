import type { Mount } from "../sandbox.ts";
import { HOME, type SandboxUser, identityFiles } from "./sandbox-user.ts";
import { scratchFolders } from "./scratch-folders.ts";

/** These mounts after the ones that every sandbox has, with the writable ones given to its user. */
export async function handOverMounts(
  scratch: string,
  wanted: Mount[],
  user: SandboxUser,
): Promise<Mount[]> {
  const { home, tmp } = await scratchFolders(scratch);
  const mounts = [
    { source: home, target: HOME, writable: true },
    { source: tmp, target: "/tmp", writable: true },
    ...(await identityFiles(scratch, user)),
    ...wanted,
  ];
  await Promise.all(mounts.filter((mount) => mount.writable).map(({ source }) => user.own(source)));
  return mounts;
}
