import { delimiter, join } from "node:path";
import { findEnvironment } from "../pytest/python-environment.ts";
import type { Command } from "../runner.ts";

/** A `setup:` command, with the project's own programs on PATH. */
export function setUpCommand(
  commandLine: string,
  { root, directory }: { root: string; directory: string },
  variables: Record<string, string>,
): Command {
  const cwd = join(root, directory);
  const environment = findEnvironment(root, directory);
  const programs = [
    ...[cwd, root].map((folder) => join(folder, "node_modules/.bin")),
    ...(environment ? [join(environment, "bin")] : []),
  ];
  const env = {
    ...process.env,
    ...variables,
    ...(environment && { VIRTUAL_ENV: environment }),
    PATH: [...programs, process.env.PATH].join(delimiter),
  };
  return { program: "/bin/sh", args: ["-e", "-c", commandLine], cwd, env };
}
