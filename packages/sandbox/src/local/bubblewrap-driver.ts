import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { commandRunner } from "../process/command-runner.ts";
import type { Command, Mount, SandboxDriver } from "../sandbox.ts";
import { fileSystemFlags } from "./file-system-flags.ts";
import { HOME, HOSTNAME, identityFiles, sandboxUser } from "./sandbox-user.ts";
import { scratchFolders } from "./scratch-folders.ts";

/**
 * Each command gets a process namespace, which the kernel empties when the command ends or this
 * process dies. `--new-session` is not needed: a detached process already has no terminal.
 */
const ISOLATION = [
  ["--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
  ["--hostname", HOSTNAME, "--die-with-parent"],
].flat();

const NAME_LOOKUP = ["/etc/resolv.conf", "/etc/hosts"];

/** `program` is the full path of bwrap. */
export function bubblewrapDriver(program: string): SandboxDriver {
  return {
    async open(options) {
      const user = sandboxUser();
      const { home, tmp } = await scratchFolders(options.scratch);
      const mounts: Mount[] = [
        { source: home, target: HOME, writable: true },
        { source: tmp, target: "/tmp", writable: true },
        ...(await identityFiles(options.scratch, user)),
        ...(options.network === "host" ? NAME_LOOKUP : [])
          .filter((path) => existsSync(path))
          .map((path) => ({ source: path, target: path })),
        ...options.mounts,
      ];
      for (const mount of mounts) if (mount.writable) await user.own(mount.source);

      const flags = [
        ...ISOLATION,
        ...(options.network === "none" ? ["--unshare-net"] : []),
        ...user.flags,
        ...fileSystemFlags(mounts, [homedir(), options.scratch, ...(options.hidden ?? [])]),
      ];
      const start = (command: Command): ReturnType<typeof spawn> =>
        // Bubblewrap is the sandbox's process 1, whose environment can be read from inside.
        spawn(program, [...flags, "--", ...user.prefix, ...enter(command)], {
          cwd: "/",
          env: {},
          stdio: ["ignore", "pipe", "pipe"],
          detached: true,
        });
      return { home: HOME, pathOf: (mount) => mount.target, ...commandRunner(start, options) };
    },
  };
}

/** The folder and the environment take effect only once privileges are gone. */
function enter({ argv, cwd, env }: Command): string[] {
  const variables = Object.entries({ ...env, HOME, TMPDIR: "/tmp" });
  return [
    ["/usr/bin/env", ...variables.map(([name, value]) => `${name}=${value}`)],
    ["/bin/sh", "-c", 'cd -- "$0" && exec "$@"', cwd, ...argv],
  ].flat();
}
