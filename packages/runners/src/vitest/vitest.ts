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

  async locate(root, directory) {
    const manifest = join(root, directory, "package.json");
    const folder = installedFolder(PACKAGE, root, directory);
    const script = findRunnerCall(readManifest(manifest).scripts, PACKAGE.program);
    const call: RunnerCall = {
      args:
        script?.args.filter(
          (word, index, words) =>
            !DROPPED_ARGUMENT.test(word) && !DROPPED_WITH_VALUE.test(words[index - 1] ?? ""),
        ) ?? [],
      env: script?.env ?? {},
    };
    const coldArgs = [join(folder, "vitest.mjs"), "run", "--bail=1", "--coverage.enabled=false"];
    return {
      commandLine: ["npx vitest run", ...call.args].join(" "),
      plants: "switch",
      keepsState: true,
      keepsPackages: true,
      coldCommand: (copy) =>
        nodeCommand(copy, [...coldArgs, ...call.args, ...copy.testPaths], call.env),
      warmRunner: (copy) => new WarmVitest(folder, call, copy),
    };
  },
};
