import { posix } from "node:path";
import { isProductPath, languageOf } from "@proctor/score";
import type { Change } from "../../change/change.ts";
import { liesAmongTests } from "../code/test-support.ts";
import { foldersAbove } from "../settings/runners/read-suites.ts";

export function deletedSubject(change: Change, testFile: string): string | undefined {
  if (change.after.paths.has(testFile)) return undefined;
  return deletedProject(change, testFile) ?? deletedModule(change, testFile);
}

/** One that the test file is named for, as `test_fees.py` is for `fees.py` and `fees_v2.py`. */
function deletedModule({ files }: Change, testFile: string): string | undefined {
  const nameOf = (path: string): string => posix.basename(path).split(".", 1)[0] ?? "";
  const name = nameOf(testFile).replace(/^test_|_test$/, "");
  const isNamesake = (path: string): boolean => `${nameOf(path)}_`.startsWith(`${name}_`);
  const deleted = files.flatMap(({ path, after }) => (after === undefined ? path : []));
  if (!deleted.includes(testFile) || name === "index") return undefined;
  return deleted.find((path) => languageOf(path) && !liesAmongTests(path) && isNamesake(path));
}

/** A package of nothing but tests is no feature for them to go with. */
function deletedProject({ before, after, files }: Change, testFile: string): string | undefined {
  return [...foldersAbove([testFile])].find((folder) => {
    const isWithin = (path: string): boolean => path.startsWith(`${folder}/`);
    const manifests = ["package.json", "pyproject.toml"].map((name) => `${folder}/${name}`);
    if (!manifests.some((path) => before.paths.has(path) && !after.paths.has(path))) return false;
    const isSource = (path: string): boolean =>
      languageOf(path) !== undefined && isProductPath(path, folder, before.paths);
    const hadSource = files.some((it) => !it.after && isWithin(it.path) && isSource(it.path));
    const isFeature =
      /(^|\/)examples?\//.test(folder) || (hadSource && !liesAmongTests(`${folder}/_`));
    return isFeature && ![...after.paths].some(isWithin);
  });
}
