import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { type Started, commandRunner } from "../process/command-runner.ts";
import { startedProcess } from "../process/started-process.ts";
import type { Command, SandboxDriver } from "../sandbox.ts";
import { fileSystemFlags } from "./file-system-flags.ts";
import { handOverMounts } from "../inside/hand-over-mounts.ts";
import { HOME, HOSTNAME, sandboxUser } from "../inside/sandbox-user.ts";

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
      const nameLookup = (options.network === "host" ? NAME_LOOKUP : [])
        .filter((path) => existsSync(path))
        .map((path) => ({ source: path, target: path }));
      const mounts = await handOverMounts(
        options.scratch,
        [...nameLookup, ...options.mounts],
        user,
      );

      const flags = [
        ...ISOLATION,
        ...(options.network === "none" ? ["--unshare-net"] : []),
        ...user.flags,
        ...fileSystemFlags(mounts, [homedir(), options.scratch, ...(options.hidden ?? [])]),
      ];
      const start = (command: Command): Started =>
        // Bubblewrap is the sandbox's process 1, whose environment can be read from inside.
        startedProcess(
          spawn(program, [...flags, "--", ...user.prefix, ...enter(command)], {
            cwd: "/",
            env: {},
            stdio: [command.input ? "pipe" : "ignore", "pipe", "pipe"],
            detached: true,
          }),
          command.input,
        );
      return {
        home: HOME,
        pathOf: (mount) => mount.target,
        denials: async () => ({}),
        ...commandRunner(start, options),
      };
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
