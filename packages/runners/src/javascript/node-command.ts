import { delimiter, join } from "node:path";
import type { Command, ProjectCopy } from "../runner.ts";

/** Runs the `node` on PATH in a copy, as a package script would. */
export function nodeCommand(
  copy: ProjectCopy,
  args: readonly string[],
  env: Record<string, string>,
): Command {
  const programs = [copy.cwd, copy.root].map((folder) => join(folder, "node_modules/.bin"));
  return {
    program: "node",
    args,
    cwd: copy.cwd,
    env: {
      ...process.env,
      ...copy.env,
      PATH: [...programs, process.env.PATH].join(delimiter),
      TMPDIR: join(copy.scratch, "tmp"),
      ...env,
    },
  };
}
