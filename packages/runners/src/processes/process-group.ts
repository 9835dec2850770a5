import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import type { Command } from "../runner.ts";

const KEPT_OUTPUT_BYTES = 8_000;

// The subshell waits on a pipe that only this process holds, and ends the whole group when it
// closes. So nothing outlives Proctor, even when Proctor is killed outright.
const TETHER = '(read _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-';

export interface ProcessGroup {
  /** The exit code of the command itself; null when a signal ended it. */
  exited: Promise<number | null>;
  output(): string;
  /** Sends a signal to the command and everything that it started. */
  signal(name: NodeJS.Signals): void;
  /** Ends the command and everything that it started. */
  end(): Promise<void>;
}

export function startProcessGroup({ program, args, cwd, env, user }: Command): ProcessGroup {
  const child = spawn("/bin/sh", ["-c", TETHER, "sh", program, ...args], {
    ...user,
    cwd,
    env: { ...env, PWD: cwd },
    detached: true,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  let tail = Buffer.alloc(0);
  const keep = (chunk: Buffer): void => {
    tail = Buffer.concat([tail, chunk]).subarray(-KEPT_OUTPUT_BYTES);
  };
  child.stdout?.on("data", keep);
  child.stderr?.on("data", keep);
  const exited = new Promise<number | null>((resolve) => {
    // Output that is already in the pipes arrives within the same turn of the event loop.
    child.on("exit", (code) => setImmediate(resolve, code));
    child.on("error", (error) => {
      keep(Buffer.from(error.message));
      resolve(null);
    });
  });

  let ended = false;
  const signal = (name: NodeJS.Signals): void => {
    if (!ended && child.pid !== undefined) signalGroup(child.pid, name);
  };
  return {
    exited,
    output: () => stripVTControlCharacters(tail.toString()).trim(),
    signal,
    async end() {
      signal("SIGKILL");
      ended = true;
      await exited;
      for (const stream of child.stdio) stream?.destroy();
    },
  };
}

function signalGroup(leader: number, name: NodeJS.Signals): void {
  try {
    process.kill(-leader, name);
  } catch {
    // Every member has already gone.
  }
}
