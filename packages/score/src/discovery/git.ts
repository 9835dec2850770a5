import { execFile } from "node:child_process";
import { promisify } from "node:util";

const MAX_OUTPUT_BYTES = 256 << 20;

/** What a git command prints, or undefined when it fails, as it does outside a repository. */
export async function git(cwd: string, ...args: string[]): Promise<string | undefined> {
  try {
    const options = { cwd, maxBuffer: MAX_OUTPUT_BYTES };
    return (await promisify(execFile)("git", args, options)).stdout;
  } catch {
    return undefined;
  }
}

/** The paths that a git command prints with `-z`. */
export async function gitPaths(cwd: string, command: string, ...args: string[]): Promise<string[]> {
  return (await git(cwd, command, "-z", ...args))?.split("\0").filter(Boolean) ?? [];
}

/** A file as a commit has it, by its path from `cwd`. Undefined when it is not there. */
export async function gitFile(
  cwd: string,
  commit: string,
  path: string,
): Promise<Buffer | undefined> {
  const options = { cwd, maxBuffer: MAX_OUTPUT_BYTES, encoding: "buffer" } as const;
  return promisify(execFile)("git", ["cat-file", "blob", `${commit}:./${path}`], options).then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}
