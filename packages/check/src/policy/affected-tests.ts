import { posix } from "node:path";
import { languageOf } from "@proctor/score";
import type { Change } from "../change/change.ts";
import { stemOf } from "./code/resolve-import.ts";
import { isTestCode } from "./code/test-support.ts";
import type { Pair } from "./compare/pair-tests.ts";
import type { Imports } from "./evidence/imports.ts";

/** How many unchanged test files are read for a change to the helpers that they use. */
const MOST_DEPENDENTS = 200;
const MOST_NAMESAKE_FILES = 10;

/** The files of test code that a change wrote, and the unchanged ones that import them. */
export async function affectedFiles(
  change: Change,
  isTestFile: (path: string) => boolean,
  importsOf: (path: string) => Promise<Imports>,
): Promise<{ changed: Change["files"]; dependents: string[]; isWhole: boolean }> {
  const flags = change.files.map(async ({ before, after }) => {
    const sides = [
      [change.before, before],
      [change.after, after],
    ] as const;
    const each = sides.map(
      async ([side, path]) =>
        path !== undefined &&
        languageOf(path) !== undefined &&
        (isTestFile(path) || (await isTestCode(side, path))),
    );
    return (await Promise.all(each)).includes(true);
  });
  const isOfTests = await Promise.all(flags);
  const changed = change.files.filter((_, at) => isOfTests[at]);

  const known = new Set(changed.flatMap(({ before, path }) => [before ?? path, path]));
  const dependents: string[] = [];
  let helpers = changed.map(({ path }) => path).filter((path) => !isTestFile(path));
  while (helpers.length > 0 && dependents.length < MOST_DEPENDENTS) {
    const layer = new Set(helpers);
    const folders = helpers
      .filter((path) => posix.basename(path) === "conftest.py")
      .map((path) => path.slice(0, -"conftest.py".length));
    const under = [...change.after.paths].filter(
      (path) =>
        path.endsWith(".py") && isTestFile(path) && folders.some((it) => path.startsWith(it)),
    );
    const naming = await change.after.holding(
      helpers.map((path) => posix.basename(stemOf(path))).filter((name) => name !== "conftest"),
    );
    const candidates = [...new Set([...under, ...naming])].filter(
      (path) => !known.has(path) && languageOf(path),
    );
    const uses = await Promise.all(
      candidates.map(
        async (path) =>
          (isTestFile(path) || (await isTestCode(change.after, path))) &&
          (await importsOf(path)).files.some((it) => layer.has(it)),
      ),
    );
    const users = candidates.filter((_, at) => uses[at]);
    for (const path of users) known.add(path);
    dependents.push(...users.filter(isTestFile));
    helpers = users.filter((path) => !isTestFile(path));
  }
  const isWhole = helpers.length === 0 && dependents.length <= MOST_DEPENDENTS;
  return { changed, dependents: dependents.slice(0, MOST_DEPENDENTS), isWhole };
}

/** Unchanged files that may hold a copy of a test that is gone, going by its title. */
export async function namesakeFiles(
  change: Change,
  pairs: readonly Pair[],
  isWanted: (path: string) => boolean,
): Promise<string[]> {
  const titles = pairs.flatMap(({ before, after }) => (after ? [] : (before?.titles.at(-1) ?? [])));
  const telling = [...new Set(titles)].filter((title) => /^.{8,200}$/.test(title));
  const holding = await change.after.holding(telling.slice(0, MOST_DEPENDENTS));
  return holding.filter(isWanted).slice(0, MOST_NAMESAKE_FILES);
}
