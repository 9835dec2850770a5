import { posix } from "node:path";
import type { Language } from "@proctor/core";
import { isSideFolder, isTestFolder } from "@proctor/runners";

const LANGUAGES: [RegExp, Language][] = [
  [/\.py$/, "python"],
  [/(?<!\.d)\.[cm]?tsx?$/, "typescript"],
  [/\.[cm]?jsx?$/, "javascript"],
];
const TEST_FILE =
  /^(test_.*|.*_tests?|tests?|conftest)\.py$|(^|[.-])(test|spec|test-d|e2e|cy)\.[cm]?[jt]sx?$/;
const TOOLING_FILE =
  /^(\..*|setup\.py|noxfile\.py|manage\.py|(gulp|grunt)file\..*|(vitest|jest)[.-].*|setup-?tests?\..*|tests?[-_.]?(setup|utils|helpers)\..*)$|\.(config|conf|stories|bench)\.[cm]?[jt]sx?$/i;
const ALWAYS_ASIDE = /^(\..*|migrations|_?vendor(ed)?|third[_-]?party|__fixtures__)$/i;

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(([pattern]) => pattern.test(path))?.[1];
}

export function isTestFile(path: string): boolean {
  const name = posix.basename(path);
  return (
    name !== "conftest.py" &&
    (TEST_FILE.test(name) || /(^|\/)__tests__\/.*\.[cm]?[jt]sx?$/.test(path))
  );
}

/** Whether a file is a test, or lies among them. */
export function isTestPath(path: string): boolean {
  return TEST_FILE.test(posix.basename(path)) || posix.dirname(path).split("/").some(isTestFolder);
}

/**
 * Whether a file is part of the product, going by the names on its way down from `from`.
 * Within `src` or a Python package, a folder called `scripts` or `templates` is product too.
 */
export function isProductPath(path: string, from: string, files: ReadonlySet<string>): boolean {
  const relative = posix.relative(from, path);
  if (isTestPath(relative) || TOOLING_FILE.test(posix.basename(path))) return false;
  let folder = from;
  let inside = false;
  for (const name of relative.split("/").slice(0, -1)) {
    inside ||= /(^|\/)(src|lib|app)$/.test(folder) || files.has(posix.join(folder, "__init__.py"));
    if (ALWAYS_ASIDE.test(name) || (!inside && isSideFolder(name))) return false;
    folder = posix.join(folder, name);
  }
  return true;
}
