import { join, posix } from "node:path";
import { nodeCommand } from "../javascript/node-command.ts";
import { type NodePackage, installedFolder } from "../javascript/node-package.ts";
import { isSideFolder, isTestFolder } from "../project-folders.ts";
import type { TestRunner } from "../runner.ts";
import { lentBrowser } from "./lend-browser.ts";

const PACKAGE: NodePackage = {
  name: "@playwright/test",
  title: "Playwright",
  configFile: /^playwright\.config\.[cm]?[jt]s$/,
  program: /(^|\/)playwright$/,
};
/** A test's full title starts with its project's name. */
const OTHER_BROWSERS = String.raw`^\s*(\S+ )?(firefox|webkit|safari|edge|google chrome)\b`;

/** Whether this file is a Playwright project's config. */
export function isPlaywrightConfig(path: string): boolean {
  return PACKAGE.configFile.test(posix.basename(path));
}

/**
 * It starts its `webServer` for every run, so it is never kept warm. `home` is the folder of its
 * config, where that is not the folder of the source that it tests.
 */
export function playwright(home?: string): TestRunner {
  return {
    name: "playwright",
    languages: ["typescript", "javascript"],

    findProjects: (_root, files) =>
      files
        .filter(isPlaywrightConfig)
        .map((file) => posix.dirname(file))
        .filter(
          (folder) =>
            folder === "." ||
            !folder.split("/").some((name) => isSideFolder(name) || isTestFolder(name)),
        ),

    describe: (_root, directory) =>
      `${home && home !== directory ? `cd ${posix.relative(directory, home)} && ` : ""}npx playwright test`,

    async locate(root, directory) {
      const program = join(installedFolder(PACKAGE, root, home ?? directory), "cli.js");
      const args = [
        [program, "test", "--max-failures=1", "--workers=1", "--reporter=line"],
        lentBrowser() ? ["--grep-invert", OTHER_BROWSERS] : [],
      ].flat();
      return {
        commandLine: this.describe(root, directory),
        plants: "edit",
        keepsState: false,
        runsAlone: true,
        coldCommand(copy) {
          const cwd = join(copy.root, home ?? directory);
          const env = { PLAYWRIGHT_HTML_OPEN: "never" };
          // Only Playwright can stop its server, which it starts in a process group of its own.
          return {
            ...nodeCommand({ ...copy, cwd }, [...args, ...copy.testPaths], env),
            windsDown: true,
          };
        },
      };
    },
  };
}
