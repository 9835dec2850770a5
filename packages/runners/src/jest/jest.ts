import { createRequire } from "node:module";
import { dirname, join, posix } from "node:path";
import { RunFailure } from "@proctor/core";
import { nodeCommand } from "../javascript/node-command.ts";
import { findRunnerCall, readManifest } from "../javascript/test-script.ts";
import { outermostFolders } from "../project-folders.ts";
import type { TestRunner } from "../runner.ts";
import { coldArguments, jestCall } from "./jest-call.ts";
import { type Learned, WarmJest } from "./warm-jest.ts";

const CONFIG_FILE = /^jest\.config\.\w+$/;
const PROGRAM = /(^|\/)jest(\.js)?$/;

export const jest: TestRunner = {
  name: "jest",
  languages: ["typescript", "javascript"],

  findProjects(root, files) {
    const manifests = files
      .filter((file) => posix.basename(file) === "package.json")
      .map((file) => ({ file, ...readManifest(join(root, file)) }));
    const started = [
      ...files.filter((file) => CONFIG_FILE.test(posix.basename(file))),
      ...manifests
        .filter(({ scripts }) => findRunnerCall(scripts, PROGRAM))
        .map(({ file }) => file),
    ];
    const installed = manifests
      .filter((manifest) => manifest.devDependencies.jest ?? manifest.dependencies.jest)
      .map(({ file }) => file);
    const projects = outermostFolders(started);
    return projects.length > 0 ? projects : outermostFolders(installed);
  },

  async locate(root, directory) {
    const manifest = join(root, directory, "package.json");
    const folder = findPackage(manifest, directory);
    const call = jestCall(findRunnerCall(readManifest(manifest).scripts, PROGRAM));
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

function findPackage(manifest: string, directory: string): string {
  try {
    return dirname(createRequire(manifest).resolve("jest/package.json"));
  } catch {
    throw new RunFailure({
      kind: "runner-missing",
      message: "Jest is not installed, so the tests cannot run.",
      details: [`It is not in ${posix.join(directory, "node_modules")} or any folder above.`],
      advice: "Install the project's dependencies, development ones included.",
    });
  }
}
