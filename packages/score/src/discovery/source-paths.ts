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
  /^(\..*|setup\.py|noxfile\.py|manage\.py|(gulp|grunt)file\..*|(vitest|jest)[.-].*|setup-?tests?\..*|tests?[-_.]?(setup|utils|helpers)\..*)$|\.(stories|bench)\.[cm]?[jt]sx?$/i;
const CONFIG_FILE = /\.(config|conf)\.[cm]?[jt]sx?$/i;
/** Knex, Sequelize and TypeORM begin a migration's name with the time. */
const MIGRATION_FILE = /^\d{13,14}[-_]/;
/** Alembic keeps its template in the folder of its migrations, whatever that is called. */
const ALEMBIC_TEMPLATE = "script.py.mako";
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
 * Whether a file is part of the product, going by the names on its way down from `from`. Within
 * `src` or a Python package, so are a folder called `scripts` or `spec`, and `db.config.js`.
 */
export function isProductPath(path: string, from: string, files: ReadonlySet<string>): boolean {
  const fileName = posix.basename(path);
  if ([TEST_FILE, TOOLING_FILE, MIGRATION_FILE].some((kind) => kind.test(fileName))) return false;
  const holdsProduct = (folder: string): boolean =>
    /(^|\/)(src|lib|app)$/.test(folder) || files.has(posix.join(folder, "__init__.py"));
  let folder = from;
  let inside = holdsProduct(folder);
  for (const name of posix.relative(from, path).split("/").slice(0, -1)) {
    if (ALWAYS_ASIDE.test(name) || (!inside && isSideFolder(name))) return false;
    if (isTestFolder(name) && !(inside && /^specs?$/i.test(name))) return false;
    folder = posix.join(folder, name);
    if (files.has(posix.join(folder, ALEMBIC_TEMPLATE))) return false;
    inside ||= holdsProduct(folder);
  }
  return inside || !CONFIG_FILE.test(fileName);
}
