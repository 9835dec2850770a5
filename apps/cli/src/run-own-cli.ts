import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { EXIT } from "./exit-codes.ts";
import { CLI_PROGRAM } from "./job/proctor-files.ts";

export interface Ran {
  stdout: string;
  stderr: string;
  exitCode: number;
}

interface Place {
  cwd: string;
  signal: AbortSignal;
}

export function runOwnCli(words: readonly string[], place: Place): Promise<Ran> {
  return runProgram([process.execPath, CLI_PROGRAM, ...words], place);
}

/** A program that does not start counts as one that could not run. */
export async function runProgram(
  [program = "", ...args]: readonly string[],
  place: Place,
): Promise<Ran> {
  const child = spawn(program, args, { ...place, stdio: ["ignore", "pipe", "pipe"] });
  try {
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { stdout, stderr, exitCode: (code as number | null) ?? EXIT.couldNotRun };
  } catch (error) {
    place.signal.throwIfAborted();
    return { stdout: "", stderr: (error as Error).message, exitCode: EXIT.couldNotRun };
  }
}
