import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { constants } from "node:os";
import type { Stream } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { type Launch, MOST_OUTPUT, ROOM, cut } from "./protocol.ts";

/** How long what a command left running may keep its output open. */
const DRAIN_MS = 200;

export interface StartedProcess {
  child: ChildProcess;
  /** As a shell gives it. */
  exited: Promise<number>;
  output: () => string;
}

export function environment(env: Launch["env"]): Record<string, string> {
  return { ...(process.env as Record<string, string>), ...env };
}

/** The arguments follow the command as they are, and no shell reads them. */
export function shellArguments(command: string, args?: readonly string[]): string[] {
  return ["-c", args ? `${command} "$@"` : command, "sh", ...(args ?? [])];
}

export function startProcess(
  { command, env, args }: Launch & { args?: string[] },
  { cwd = ROOM, stdio = "pipe" }: { cwd?: string; stdio?: StdioOptions } = {},
): StartedProcess {
  const options = { cwd, stdio, env: environment(env), detached: true };
  const child = spawn("/bin/sh", shellArguments(command, args), options);
  const output = keepOutput([child.stdout, child.stderr]);
  child.stdin?.on("error", () => {});
  const exited = new Promise<number>((resolve, reject) => {
    const end = (code: number | null, signal: NodeJS.Signals | null): void =>
      resolve(signal ? 128 + constants.signals[signal] : (code ?? 1));
    child.on("error", reject).on("close", end);
    child.on("exit", (code, signal) => void sleep(DRAIN_MS).then(() => end(code, signal)));
  });
  return { child, exited, output };
}

/** Keeps the start and the end, however much comes. */
export function keepOutput(streams: readonly (Stream | null)[]): () => string {
  let kept = "";
  for (const stream of streams) {
    const decoder = new TextDecoder();
    stream?.on("data", (chunk: Buffer) => {
      kept += decoder.decode(chunk, { stream: true });
      if (kept.length > 50 * MOST_OUTPUT)
        kept = kept.slice(0, MOST_OUTPUT) + kept.slice(-MOST_OUTPUT);
    });
  }
  return () => cut(kept);
}

export function signalGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (pid) process.kill(-pid, signal);
  } catch {
    // Nothing of the group is left.
  }
}
