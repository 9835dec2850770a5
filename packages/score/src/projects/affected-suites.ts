import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { isSideFolder, isWithin } from "@proctor/runners";
import type { Listing } from "../discovery/find-sources.ts";
import { isTestPath, languageOf } from "../discovery/source-paths.ts";
import { mayHoldTestSettings } from "../selection/test-settings.ts";
import type { Suite } from "./find-projects.ts";

const PROSE = /\.(md|rst|txt)$/;
const DEFAULT_DOCTEST = /^test.*\.txt$/;
const RUNS_PROSE = /doctest.glob|sybil|markdown.docs/i;

/**
 * The suites in which a change can put a fault in scope: it touches their code, their tests or their
 * runner's settings. One that only depends on the changed code has no fault of its own to try.
 */
export function affectedSuites(
  tree: Listing,
  suites: readonly Suite[],
  changed: Iterable<string>,
): Suite[] {
  const paths = [...changed];
  return suites.filter((suite) => {
    const { directory, runner, projects } = suite;
    const sources = new Set(projects.flatMap((project) => project.sources));
    const homes = [directory, ...projects.flatMap(({ playwrightIn }) => playwrightIn ?? [])];
    const inner = suites.filter(
      (other) =>
        other.runner.name !== "playwright" &&
        other.directory !== directory &&
        isWithin(other.directory, directory) &&
        other.runner.languages.some((language) => runner.languages.includes(language)),
    );
    const runsProse = runner.name === "pytest" && collectsProse(tree, directory);
    return paths.some((path) => {
      if (sources.has(path)) return true;
      if (!homes.some((home) => isWithin(path, home))) return false;
      const language = languageOf(path);
      if (language && !runner.languages.includes(language)) return false;
      // An outer runner may find the inner suite's tests too.
      if (isTestPath(path)) return true;
      if (inner.some((other) => isWithin(path, other.directory))) return false;
      if (mayHoldTestSettings(path) || DEFAULT_DOCTEST.test(posix.basename(path))) return true;
      if (runsProse && PROSE.test(path)) return true;
      const folders = posix.relative(directory, path).split("/").slice(0, -1);
      return language !== undefined && !folders.some(isSideFolder);
    });
  });
}

function collectsProse({ root, files }: Listing, directory: string): boolean {
  return files
    .filter((path) => posix.dirname(path) === directory)
    .filter((path) => mayHoldTestSettings(path) || posix.basename(path) === "conftest.py")
    .some((path) => RUNS_PROSE.test(readFileSync(join(root, path), "utf8")));
}
