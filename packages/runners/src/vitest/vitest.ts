import { createRequire } from "node:module";
import { dirname, join, posix } from "node:path";
import { RunFailure } from "@proctor/core";
import { nodeCommand } from "../javascript/node-command.ts";
import { type RunnerCall, findRunnerCall, readManifest } from "../javascript/test-script.ts";
import { outermostFolders } from "../project-folders.ts";
import type { TestRunner } from "../runner.ts";
import { WarmVitest } from "./warm-vitest.ts";

const CONFIG_FILE = /^vitest\.(config|workspace)\.\w+$/;
const PROGRAM = /(^|\/)vitest(\.mjs)?$/;
/** Watching, coverage thresholds and type checks are no part of a verdict. */
const DROPPED_ARGUMENT =
  /^(run|watch|dev|-w|-u|--(run|watch|ui|update|coverage|typecheck|bail=).*)$/;

export const vitest: TestRunner = {
  name: "vitest",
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
      .filter((manifest) => manifest.devDependencies.vitest ?? manifest.dependencies.vitest)
      .map(({ file }) => file);
    const projects = outermostFolders(started);
    return projects.length > 0 ? projects : outermostFolders(installed);
  },

  async locate(root, directory) {
    const manifest = join(root, directory, "package.json");
    const folder = findPackage(manifest, directory);
    const script = findRunnerCall(readManifest(manifest).scripts, PROGRAM);
    const call: RunnerCall = {
      args: script?.args.filter((word) => !DROPPED_ARGUMENT.test(word)) ?? [],
      env: script?.env ?? {},
    };
    const coldArgs = [join(folder, "vitest.mjs"), "run", "--bail=1", "--coverage.enabled=false"];
    return {
      commandLine: ["npx vitest run", ...call.args].join(" "),
      plants: "switch",
      keepsState: true,
      coldCommand: (copy) =>
        nodeCommand(copy, [...coldArgs, ...call.args, ...copy.testPaths], call.env),
      warmRunner: (copy) => new WarmVitest(folder, call, copy),
    };
  },
};

function findPackage(manifest: string, directory: string): string {
  try {
    return dirname(createRequire(manifest).resolve("vitest/package.json"));
  } catch {
    throw new RunFailure({
      kind: "runner-missing",
      message: "Vitest is not installed, so the tests cannot run.",
      details: [`It is not in ${posix.join(directory, "node_modules")} or any folder above.`],
      advice: "Install the project's dependencies, development ones included.",
    });
  }
}
