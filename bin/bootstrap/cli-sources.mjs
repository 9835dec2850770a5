import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { CLI_BUNDLE, ROOT, TOOLS, readIfPresent } from "./paths.mjs";

export const CLI_STAMP = join(TOOLS, "cli.stamp");
const NOT_SOURCE = /^(\.|(node_modules|dist|fixtures|__pycache__)$)|\.test\.ts$/;

export function isCliFresh() {
  return existsSync(CLI_BUNDLE) && readIfPresent(CLI_STAMP) === describeCliSources();
}

/**
 * A text that changes whenever something that the CLI is built from does. It holds sizes and
 * times rather than contents, because every run of the CLI waits for it.
 */
export function describeCliSources(root = ROOT) {
  const folders = new Set([join(root, "apps", "cli")]);
  for (const folder of folders) {
    const { dependencies = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    for (const name of Object.keys(dependencies)) {
      if (name.startsWith("@proctor/"))
        folders.add(join(root, name.replace("@proctor", "packages")));
    }
  }
  return [join(root, "package-lock.json"), ...folders].flatMap(describe).join("\n");
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function describe(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return [`${path} ${stats?.size} ${stats?.mtimeMs}`];
  return readdirSync(path)
    .filter((name) => !NOT_SOURCE.test(name))
    .flatMap((name) => describe(join(path, name)));
}
