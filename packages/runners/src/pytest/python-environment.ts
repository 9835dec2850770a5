import { existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { RunFailure } from "@proctor/core";
import { injectedPath } from "../injected-path.ts";
import type { Command, ProjectCopy } from "../runner.ts";

export interface Python {
  program: string;
  /** Set when the project has a virtual environment of its own. */
  environment: string | undefined;
}

/** The project's virtual environment, looking upwards to the repository's root. */
export function findEnvironment(root: string, directory: string): string | undefined {
  for (let folder = resolve(root, directory); ; folder = dirname(folder)) {
    for (const name of [".venv", "venv", "env"]) {
      if (existsSync(join(folder, name, "bin/python"))) return join(folder, name);
    }
    if (folder === root || folder === dirname(folder)) return undefined;
  }
}

/** That of the project's virtual environment, or else the one on PATH. */
export function findPython(root: string, directory: string): Python {
  const environment = findEnvironment(root, directory);
  if (environment) return { program: join(environment, "bin/python"), environment };
  const folders = (process.env.PATH ?? "").split(delimiter);
  const program = ["python", "python3"]
    .flatMap((name) => folders.map((folder) => resolve(folder, name)))
    .find((path) => existsSync(path));
  if (program) return { program, environment: undefined };
  throw new RunFailure({
    kind: "runner-missing",
    message: "Python was not found, so the tests cannot run.",
    advice: "Make a virtual environment named .venv in the project, or put python on PATH.",
  });
}

export function pythonCommand(python: Python, copy: ProjectCopy, args: readonly string[]): Command {
  const env = pythonVariables(python.environment, copy);
  return { program: python.program, args, cwd: copy.cwd, env };
}

/** Variables with which any Python in a copy has imports of the original project led to that copy. */
export function pythonVariables(
  environment: string | undefined,
  copy: ProjectCopy,
): NodeJS.ProcessEnv {
  const paths = (...entries: (string | undefined)[]): string =>
    entries.filter(Boolean).join(delimiter);
  return {
    // Otherwise tests parametrized over a set would come in another order in each runner.
    PYTHONHASHSEED: "0",
    ...process.env,
    ...copy.env,
    ...(environment && {
      VIRTUAL_ENV: environment,
      PATH: paths(join(environment, "bin"), process.env.PATH),
    }),
    PYTHONPATH: paths(injectedPath("python"), copy.env.PYTHONPATH ?? process.env.PYTHONPATH),
    // Reloading is several times quicker from bytecode, which is written in the copy.
    PYTHONDONTWRITEBYTECODE: undefined,
    TMPDIR: join(copy.scratch, "tmp"),
    PROCTOR_ORIGINAL_ROOT: copy.originalRoot,
    PROCTOR_COPY_ROOT: copy.root,
  };
}
