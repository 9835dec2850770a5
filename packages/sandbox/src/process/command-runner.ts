import { constants } from "node:os";
import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import type { Command, CommandResult, Limits, Sandbox } from "../sandbox.ts";

type End = CommandResult["end"];

export const KILLED = 128 + constants.signals.SIGKILL;

export interface Started {
  stdout: Readable | null;
  stderr: Readable | null;
  /** Gives the exit code once the output has ended too. */
  exited: Promise<number>;
  /** Nothing is started after this. */
  kill(): void;
}

/** Runs commands under shared limits until closed. */
export function commandRunner(
  start: (command: Command) => Started,
  { limits, signal }: { limits: Limits; signal?: AbortSignal },
): Pick<Sandbox, "run" | "close"> {
  const running = new Set<Started>();
  let ended: End | undefined;
  let bytesLeft = limits.outputBytes;

  function end(reason: End): void {
    ended ??= reason;
    for (const child of running) child.kill();
  }
  const onAbort = (): void => end("closed");
  const deadline = setTimeout(() => end("time-limit"), limits.seconds * 1000).unref();
  signal?.addEventListener("abort", onAbort);

  function relayOutput(child: Started, { onOutput }: Command): void {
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
      if (ended) return { end: ended, exitCode: KILLED };
      const child = start(command);
      relayOutput(child, command);
      running.add(child);
      const exitCode = await child.exited.finally(() => running.delete(child));
      signal?.throwIfAborted();
      return { end: ended ?? "exited", exitCode };
    },
    async close() {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", onAbort);
      end("closed");
      await Promise.allSettled([...running].map(({ exited }) => exited));
    },
  };
}
