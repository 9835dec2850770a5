import { createRequire } from "node:module";
import { dirname, join, posix } from "node:path";
import { RunFailure } from "@proctor/core";
import { outermostFolders } from "../project-folders.ts";
import { findRunnerCall, readManifest } from "./test-script.ts";

/** A test runner that is installed as an npm package. */
export interface NodePackage {
  name: string;
  title: string;
  configFile: RegExp;
  /** How a script calls it. */
  program: RegExp;
}

/** The folders that configure or call it or, with none, those that depend on it. */
export function projectsUsing(
  runner: NodePackage,
  root: string,
  files: readonly string[],
): string[] {
  const manifests = files
    .filter((file) => posix.basename(file) === "package.json")
    .map((file) => ({ file, ...readManifest(join(root, file)) }));
  const started = outermostFolders([
    ...files.filter((file) => runner.configFile.test(posix.basename(file))),
    ...manifests
      .filter(({ scripts }) => findRunnerCall(scripts, runner.program))
      .map(({ file }) => file),
  ]);
  const installed = manifests
    .filter(
      ({ dependencies, devDependencies }) =>
        devDependencies[runner.name] ?? dependencies[runner.name],
    )
    .map(({ file }) => file);
  return started.length > 0 ? started : outermostFolders(installed);
}

export function installedFolder(
  { name, title }: Pick<NodePackage, "name" | "title">,
  root: string,
  directory: string,
): string {
  try {
    return dirname(
      createRequire(join(root, directory, "package.json")).resolve(`${name}/package.json`),
    );
  } catch {
    throw new RunFailure({
      kind: "runner-missing",
      message: `${title} is not installed, so the tests cannot run.`,
      details: [`It is not in ${posix.join(directory, "node_modules")} or any folder above.`],
      advice: "Install the project's dependencies, development ones included.",
    });
  }
}
