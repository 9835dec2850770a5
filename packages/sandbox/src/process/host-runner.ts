import { spawn } from "node:child_process";
import type { Limits, Sandbox } from "../sandbox.ts";
import { commandRunner } from "./command-runner.ts";
import { startedProcess } from "./started-process.ts";

/** Leaves a watcher that kills the group when its pipe from us closes, as it does if we die. */
const DIE_WITH_PARENT = '( ( read -r _ <&3; kill -s KILL 0 ) >/dev/null 2>&1 & ); exec "$@" 3<&-';

/** Runs programs on the host itself, with no terminal, under a sandbox's limits but no isolation. */
export function hostRunner(options: {
  limits: Limits;
  signal?: AbortSignal;
}): Pick<Sandbox, "run" | "close"> {
  return commandRunner(
    ({ argv, cwd, env, input }) =>
      startedProcess(
        spawn("/bin/sh", ["-c", DIE_WITH_PARENT, "sh", ...argv], {
          cwd,
          env,
          stdio: [input ? "pipe" : "ignore", "pipe", "pipe", "pipe"],
          detached: true,
        }),
        input,
      ),
    options,
  );
}
