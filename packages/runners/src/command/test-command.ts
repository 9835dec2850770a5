import { delimiter, join } from "node:path";
import { findEnvironment, pythonVariables } from "../pytest/python-environment.ts";
import type { TestRunner } from "../runner.ts";

/** Stands for any runner, through a `test:` command in proctor.yaml. It is never kept warm. */
export function testCommand(commandLine: string): TestRunner {
  return {
    name: "the test command",
    languages: ["python", "typescript", "javascript"],
    findProjects: () => ["."],
    describe: () => commandLine,
    locate: async (root, directory) => ({
      commandLine,
      plants: "edit",
      keepsState: false,
      coldCommand(copy) {
        const env = pythonVariables(findEnvironment(root, directory), copy);
        const programs = [copy.cwd, copy.root].map((folder) => join(folder, "node_modules/.bin"));
        const PATH = [...new Set(programs), env.PATH].join(delimiter);
        const script = copy.testPaths.length > 0 ? `${commandLine} "$@"` : commandLine;
        const args = ["-c", script, "sh", ...copy.testPaths];
        return { program: "/bin/sh", args, cwd: copy.cwd, env: { ...env, PATH } };
      },
    }),
  };
}
