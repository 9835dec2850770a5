import { join } from "node:path";
import { RunFailure } from "@proctor/core";
import { TOOLCHAIN } from "../job/proctor-files.ts";
import type { CommandContext } from "../run-command.ts";
import { type Ran, runProgram } from "../run-own-cli.ts";

const IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 10))";

/** Gives the Python that Proctor will run a folder's tests with, making an environment there if need be. */
export async function providePytest(
  cwd: string,
  { signal, onProgress }: CommandContext,
): Promise<string> {
  const run = (...argv: string[]): Promise<Ran> => runProgram(argv, { cwd, signal });
  const works = async (...argv: string[]): Promise<boolean> => (await run(...argv)).exitCode === 0;
  const usual = (await works("python", "--version")) ? "python" : "python3";
  if (await works(usual, "-c", `import pytest; ${IS_RECENT}`)) return usual;

  onProgress({ type: "progress", phase: "install", message: "Installing pytest for the demo" });
  const own = join(cwd, ".venv/bin/python");
  let log = "";
  for (const python of [usual, join(TOOLCHAIN, "bin/python")]) {
    if (
      !(await works(python, "-c", IS_RECENT)) ||
      !(await works(python, "-m", "venv", "--clear", ".venv"))
    )
      continue;
    const installed = await run(
      own,
      "-m",
      "pip",
      "install",
      "--disable-pip-version-check",
      "pytest",
    );
    if (installed.exitCode === 0) return own;
    log = installed.stderr;
  }
  throw new RunFailure({
    kind: "runner-missing",
    message: "The demo needs Python 3.10 or later with pytest, and could not install that.",
    advice: "Put such a Python on PATH.",
    log,
  });
}
