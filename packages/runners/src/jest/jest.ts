import { join } from "node:path";
import { nodeCommand } from "../javascript/node-command.ts";
import { type NodePackage, installedFolder, projectsUsing } from "../javascript/node-package.ts";
import { findRunnerCall, readManifest } from "../javascript/test-script.ts";
import type { TestRunner } from "../runner.ts";
import { coldArguments, jestCall } from "./jest-call.ts";
import { type Learned, WarmJest } from "./warm-jest.ts";

const PACKAGE: NodePackage = {
  name: "jest",
  title: "Jest",
  configFile: /^jest\.config\.\w+$/,
  program: /(^|\/)jest(\.js)?$/,
};

export const jest: TestRunner = {
  name: "jest",
  languages: ["typescript", "javascript"],

  findProjects: (root, files) => projectsUsing(PACKAGE, root, files),

  async locate(root, directory) {
    const manifest = join(root, directory, "package.json");
    const folder = installedFolder(PACKAGE, root, directory);
    const call = jestCall(findRunnerCall(readManifest(manifest).scripts, PACKAGE.program));
    const program = [...call.nodeArgs, join(folder, "bin/jest.js")];
    const typed =
      call.nodeArgs.length > 0
        ? ["node", ...call.nodeArgs, "node_modules/.bin/jest"]
        : ["npx jest"];
    const assignments = Object.entries(call.env).map(([name, value]) => `${name}="${value}"`);
    const learned: Learned = { checked: [], lingering: new Set() };
    return {
      commandLine: [...assignments, ...typed, ...call.args].join(" "),
      plants: "switch",
      keepsState: true,
      coldCommand: (copy) =>
        nodeCommand(copy, [...program, ...coldArguments(call, copy)], call.env),
      warmRunner: (copy, sites) => new WarmJest(folder, call, copy, sites, learned),
      checksTypes: () => learned.checked.length > 0,
    };
  },
};
