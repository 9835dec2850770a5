import { type StdioOptions, spawn } from "node:child_process";
import { ROOT } from "../../bootstrap/paths.mjs";

export interface ProcessOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** `held` output is kept to explain a failure, and otherwise never shown. `errors` shows stderr alone. */
  output?: "shown" | "errors" | "held";
  stopSignal?: "TERM" | "INT";
}

export interface TetheredProcess {
  /** Resolves once the process and everything in its group has ended. */
  ended: Promise<{ code: number | null; how: string; output: string }>;
  stop(): Promise<void>;
}

const HELD_CHARACTERS = 8000;
const STREAMS = {
  shown: ["inherit", "inherit"],
  errors: ["ignore", "inherit"],
  held: ["pipe", "pipe"],
} as const;

/**
 * Leaves a watcher beside the program, reading a pipe from us. When the pipe closes, because we
 * asked or because we were killed, it signals the group, waits ten seconds at most, and kills it.
 */
const TETHER = `
signal=$1; shift
( ( trap '' INT TERM; read -r _ <&3; kill -s "$signal" 0; waited=0
    while [ $waited -lt 100 ] && kill -0 $$; do sleep 0.1; waited=$((waited + 1)); done
    kill -s KILL 0 ) >/dev/null 2>&1 & )
exec "$@" 3<&-`;

/** Starts a program in a process group of its own, which cannot outlive this process. */
export function startTethered(argv: string[], options: ProcessOptions = {}): TetheredProcess {
  const { cwd = ROOT, env, output = "held", stopSignal = "TERM" } = options;
  const stdio: StdioOptions = ["ignore", ...STREAMS[output], "pipe"];
  const args = ["-c", TETHER, "proctor", stopSignal, ...argv];
  const child = spawn("/bin/sh", args, { cwd, env, stdio, detached: true });

  let held = "";
  for (const pipe of [child.stdout, child.stderr]) {
    pipe?.setEncoding("utf8").on("data", (text: string) => {
      held = (held + text).slice(-HELD_CHARACTERS);
    });
  }
  const release = (): void => void child.stdio[3]?.destroy();
  child.on("exit", () => killGroup(child.pid));
  const ended: TetheredProcess["ended"] = new Promise((resolve) => {
    child.on("error", (error) => resolve({ code: null, how: error.message, output: held }));
    child.on("close", (code, signal) => {
      resolve({ code, how: signal ?? `exit code ${code}`, output: held });
    });
  });

  return {
    ended,
    async stop() {
      release();
      await ended;
    },
  };
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader) process.kill(-leader, "SIGKILL");
  } catch {
    // Nothing of the group is left.
  }
}
