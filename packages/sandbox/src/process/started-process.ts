import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import type { Started } from "./command-runner.ts";

/** How long a process that left its group may keep a finished command's pipes open. */
const DRAIN_MILLISECONDS = 2000;

/** `child` must lead a new process group, with stdout and stderr piped, and stdin if it has input. */
export function startedProcess(child: ChildProcess, input?: Readable): Started {
  const { stdin, stdout, stderr } = child;
  // A command need not read all its input.
  if (stdin) input?.pipe(stdin).on("error", () => {});
  return { stdout, stderr, exited: exitCodeOf(child), kill: () => killGroup(child) };
}

function exitCodeOf(child: ChildProcess): Promise<number> {
  return new Promise((resolve, reject) => {
    let drain: NodeJS.Timeout | undefined;
    child.on("error", reject);
    child.on("exit", () => {
      killGroup(child);
      const closePipes = (): void => child.stdio.forEach((pipe) => pipe?.destroy());
      // After a busy spell timers run before reads, so what is in the pipes gets one more turn.
      drain = setTimeout(() => setImmediate(closePipes), DRAIN_MILLISECONDS);
    });
    child.on("close", (code, signal) => {
      clearTimeout(drain);
      resolve(signal ? 128 + constants.signals[signal] : (code ?? 1));
    });
  });
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // Nothing of the group is left.
  }
}
