import { execFile } from "node:child_process";
import { stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Mount } from "../sandbox.ts";

export const HOME = "/home/proctor";
export const HOSTNAME = "sandbox";

/** Just below nobody, where systems put no account. */
const UNUSED_ID = 65_533;

export interface SandboxUser {
  uid: number;
  gid: number;
  /** Bubblewrap's arguments for becoming this user. */
  flags: string[];
  /** What goes before a command to finish doing so. */
  prefix: string[];
  own(folder: string): Promise<void>;
}

export function sandboxUser(): SandboxUser {
  const uid = process.getuid?.() ?? 0;
  if (uid === 0) return strangerToRoot;
  const gid = process.getgid?.() ?? 0;
  return { uid, gid, flags: ["--unshare-user"], prefix: [], own: async () => {} };
}

/**
 * A user namespace would only give root another name. So root sets the mounts up, which lets them
 * lie under private folders, and the command then really becomes another user, for good.
 */
const strangerToRoot: SandboxUser = {
  uid: UNUSED_ID,
  gid: UNUSED_ID,
  flags: [
    "--cap-drop",
    "ALL",
    ...["CAP_SETUID", "CAP_SETGID", "CAP_SETPCAP"].flatMap((name) => ["--cap-add", name]),
  ],
  prefix: [
    // By its full path: a command's own PATH may name folders that the sandbox can write to.
    "/usr/bin/setpriv",
    `--reuid=${UNUSED_ID}`,
    `--regid=${UNUSED_ID}`,
    "--clear-groups",
    "--inh-caps=-all",
    "--bounding-set=-all",
    "--",
  ],
  async own(folder) {
    if ((await stat(folder)).uid === UNUSED_ID) return;
    await promisify(execFile)("chown", ["-hR", `${UNUSED_ID}:${UNUSED_ID}`, "--", folder]);
  },
};

/** Stand-ins for the files that would name the host's users and neighbours. */
export async function identityFiles(scratch: string, { uid, gid }: SandboxUser): Promise<Mount[]> {
  const files = {
    passwd: `root:x:0:0::/root:/bin/sh\nproctor:x:${uid}:${gid}::${HOME}:/bin/sh\n`,
    group: `root:x:0:\nproctor:x:${gid}:\n`,
    hosts: `127.0.0.1 localhost ${HOSTNAME}\n::1 localhost\n`,
  };
  return Promise.all(
    Object.entries(files).map(async ([name, text]) => {
      await writeFile(join(scratch, name), text);
      return { source: join(scratch, name), target: `/etc/${name}` };
    }),
  );
}
