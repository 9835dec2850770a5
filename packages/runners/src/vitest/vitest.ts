import { join } from "node:path";
import { nodeCommand } from "../javascript/node-command.ts";
import { type NodePackage, installedFolder, projectsUsing } from "../javascript/node-package.ts";
import { type RunnerCall, findRunnerCall, readManifest } from "../javascript/test-script.ts";
import type { TestRunner } from "../runner.ts";
import { WarmVitest } from "./warm-vitest.ts";

const PACKAGE: NodePackage = {
  name: "vitest",
  title: "Vitest",
  configFile: /^vitest\.(config|workspace)\.\w+$/,
  program: /(^|\/)vitest(\.mjs)?$/,
};
/** Watching, coverage thresholds and type checks are no part of a verdict. */
const DROPPED_ARGUMENT =
  /^(run|watch|dev|-w|-u|--(run|watch|ui|update|coverage|typecheck|bail).*)$/;
const DROPPED_WITH_VALUE =
  /^--(bail|coverage\.(reporter|provider|include|exclude|reportsDirectory|thresholds\.(lines|branches|functions|statements))|typecheck\.(checker|tsconfig))$/;

export const vitest: TestRunner = {
  name: "vitest",
  languages: ["typescript", "javascript"],

  findProjects: (root, files) => projectsUsing(PACKAGE, root, files),

  describe: (root, directory) => ["npx vitest run", ...callIn(root, directory).args].join(" "),

  async locate(root, directory) {
    const folder = installedFolder(PACKAGE, root, directory);
    const call = callIn(root, directory);
    const coldArgs = [join(folder, "vitest.mjs"), "run", "--bail=1", "--coverage.enabled=false"];
    return {
      commandLine: this.describe(root, directory),
      plants: "switch",
      keepsState: true,
      keepsPackages: true,
      coldCommand: (copy) =>
        nodeCommand(copy, [...coldArgs, ...call.args, ...copy.testPaths], call.env),
      warmRunner: (copy) => new WarmVitest(folder, call, copy),
    };
  },
};

function callIn(root: string, directory: string): RunnerCall {
  const { scripts } = readManifest(join(root, directory, "package.json"));
  const script = findRunnerCall(scripts, PACKAGE.program);
  const isKept = (word: string, index: number, words: string[]): boolean =>
    !DROPPED_ARGUMENT.test(word) && !DROPPED_WITH_VALUE.test(words[index - 1] ?? "");
  return { args: script?.args.filter(isKept) ?? [], env: script?.env ?? {} };
}
