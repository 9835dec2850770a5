import { posix } from "node:path";
import { languageOfName } from "@proctor/core";
import { readWithin, statWithin } from "../project-files.ts";

const PROJECT_FILES = [
  "pyproject.toml",
  "setup.py",
  "setup.cfg",
  "requirements.txt",
  "pytest.ini",
  "tox.ini",
];
const MAX_SETTINGS_BYTES = 1024 * 1024;
/** pytest's or setuptools' setting that imports start in `src`, even if that has an `__init__.py`. */
const IMPORTS_FROM_SRC = /\b(?:pythonpath|where|package[-_]dir)\s*=(?:.|\r?\n[ \t]){0,40}\bsrc\b/;
const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

/** How tests import a module or a Python package, given by its path from the root. */
export function moduleName(root: string, path: string): string {
  if ((languageOfName(path) ?? "python") !== "python") return `./${path}`;
  const holds = (folder: string, name: string): boolean =>
    statWithin(root, posix.join(folder, name))?.isFile() ?? false;
  const isImportRoot = (folder: string): boolean =>
    posix.basename(folder) === "src" &&
    PROJECT_FILES.some((file) => {
      const settings = readWithin(root, posix.join(folder, "..", file), MAX_SETTINGS_BYTES);
      return IMPORTS_FROM_SRC.test(settings?.toString() ?? "");
    });
  const parts = path.replace(/(?:\/__init__)?\.py$/, "").split("/");
  const folderOf = (at: number): string => parts.slice(0, at + 1).join("/");

  // The name starts at the outermost package, or with none, below `src` or the project's folder.
  let start = parts.length - 1;
  while (start > 0) {
    const [folder, name = ""] = [folderOf(start - 1), parts[start - 1]];
    const isTop = name === "src" || PROJECT_FILES.some((file) => holds(folder, file));
    const isPackage = holds(folder, "__init__.py") && !isImportRoot(folder);
    if (!IDENTIFIER.test(name) || (isTop && !isPackage)) break;
    start -= 1;
  }
  const outermost = parts.findIndex((_, at) => at >= start && holds(folderOf(at), "__init__.py"));
  const isUnderSrc = parts[start - 1] === "src";
  return parts.slice(outermost < 0 || isUnderSrc ? start : outermost).join(".");
}
