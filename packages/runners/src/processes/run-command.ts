import type { Command } from "../runner.ts";
import { startProcessGroup } from "./process-group.ts";

const WIND_DOWN_MS = 5_000;

export interface CommandResult {
  ending: "passed" | "failed" | "deadline";
  ms: number;
  output: string;
}

/** Runs a command to its end or its deadline, and leaves none of its processes behind. */
export async function runCommand(
  command: Command,
  deadlineMs: number,
  signal?: AbortSignal,
): Promise<CommandResult> {
  signal?.throwIfAborted();
  const began = performance.now();
  const group = startProcessGroup(command);
  let late = false;
  const stop = (): void => {
    late = true;
    if (!command.windsDown) return void group.end();
    group.signal("SIGINT");
    setTimeout(() => void group.end(), WIND_DOWN_MS).unref();
  };
  const timer = setTimeout(stop, deadlineMs);
  signal?.addEventListener("abort", stop);
  const code = await group.exited;
  clearTimeout(timer);
  signal?.removeEventListener("abort", stop);
  await group.end();
  signal?.throwIfAborted();
  const ending = code === 0 ? "passed" : "failed";
  return {
    ending: late ? "deadline" : ending,
    ms: performance.now() - began,
    output: group.output(),
  };
}
