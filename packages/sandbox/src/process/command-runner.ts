import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import { StringDecoder } from "node:string_decoder";
import type { Command, CommandResult, Limits, Sandbox } from "../sandbox.ts";

type End = CommandResult["end"];

/** How long a process that left its group may keep a finished command's pipes open. */
const DRAIN_MILLISECONDS = 2000;

/**
 * Runs commands under shared limits until closed. `start` must return the leader of a new process
 * group, with stdout and stderr piped.
 */
export function commandRunner(
  start: (command: Command) => ChildProcess,
  { limits, signal }: { limits: Limits; signal?: AbortSignal },
): Pick<Sandbox, "run" | "close"> {
  const running = new Map<ChildProcess, Promise<number>>();
  let ended: End | undefined;
  let bytesLeft = limits.outputBytes;

  function end(reason: End): void {
    ended ??= reason;
    for (const child of running.keys()) killGroup(child);
  }
  const onAbort = (): void => end("closed");
  const deadline = setTimeout(() => end("time-limit"), limits.seconds * 1000).unref();
  signal?.addEventListener("abort", onAbort);

  function relayOutput(child: ChildProcess, { onOutput }: Command): void {
    for (const stream of ["stdout", "stderr"] as const) {
      const decoder = new StringDecoder();
      child[stream]?.on("data", (chunk: Buffer) => {
        const allowed = chunk.subarray(0, bytesLeft);
        bytesLeft -= allowed.length;
        if (allowed.length < chunk.length) end("output-limit");
        if (allowed.length > 0) onOutput?.(decoder.write(allowed), stream);
      });
    }
  }

  return {
    async run(command) {
      signal?.throwIfAborted();
      if (ended) return { end: ended, exitCode: 128 + constants.signals.SIGKILL };
      const child = start(command);
      relayOutput(child, command);
      const exited = exitCodeOf(child);
      running.set(child, exited);
      const exitCode = await exited.finally(() => running.delete(child));
      signal?.throwIfAborted();
      return { end: ended ?? "exited", exitCode };
    },
    async close() {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", onAbort);
      end("closed");
      await Promise.allSettled(running.values());
    },
  };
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
