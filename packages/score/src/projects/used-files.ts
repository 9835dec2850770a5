import { readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { folderName } from "@proctor/core";
import { isWithin } from "@proctor/runners";
import type { Tree } from "../discovery/read-tree.ts";
import { languageOf } from "../discovery/source-paths.ts";
import { type Suite, packageFolders } from "./find-projects.ts";

const MAX_READ_BYTES = 2_000_000;
const SETTINGS =
  /(^|\/)(package\.json|tsconfig[^/]*\.json|[^/]*requirements[^/]*\.txt|[^/]*\.(toml|config\.\w+))$/;
const WORD = /[\w@][\w@./-]*/g;
const IMPORTED = /\b(?:from|import|require|mock)\b[ \t(]*["']?([\w@][\w@./-]*)/g;
const RELATIVE_PATH = /(?<![\w./])(?:\.\/|(?:\.\.\/)+)[\w@./-]*/g;
const DECLARED_NAME = /^\s*\{?\s*"?name"?\s*[:=]\s*["']([^"']+)/m;
const PATH_ALIAS = /"([^"*]{1,200}?)\/?\*?"\s*:\s*\[\s*"([^"*]+)/g;

/**
 * The tree without the other packages of a workspace, except those that the suite uses. A package is
 * used when one in use names it in a manifest, an import or a relative path, or through `dependsOn`.
 */
export function usedFiles(tree: Tree, suite: Suite, suites: readonly Suite[]): Tree {
  const others = suites.filter(({ directory }) => directory !== suite.directory);
  const packages = new Set([
    ...others
      .filter(({ runner }) => runner.name !== "playwright")
      .map(({ directory }) => directory),
    ...packageFolders(tree.files).filter((folder) => !isWithin(folder, suite.directory)),
  ]);
  for (const folder of packages) if (isWithin(suite.directory, folder)) packages.delete(folder);
  if (packages.size === 0) return tree;
  const ownerOf = (path: string): string | undefined => {
    if (packages.has(path)) return path;
    return path === "." ? undefined : ownerOf(posix.dirname(path));
  };
  const byName = packageNames(tree, ownerOf);

  const filesOf = new Map<string | undefined, string[]>();
  for (const path of tree.files) {
    const owner = ownerOf(path) ?? (isWithin(path, suite.directory) ? suite.directory : undefined);
    const files = filesOf.get(owner) ?? [];
    filesOf.set(owner, files);
    files.push(path);
  }
  const declared = suite.projects.flatMap(({ settings, playwrightIn }) => [
    ...(settings?.dependsOn.map(folderName) ?? []),
    ...(playwrightIn ? [playwrightIn] : []),
  ]);
  const used = new Set([
    suite.directory,
    ...declared.flatMap((folder) => ownerOf(folder) ?? []),
    ...[...packages].filter((folder) => declared.some((outer) => isWithin(folder, outer))),
  ]);
  for (const folder of used) {
    for (const path of filesOf.get(folder) ?? []) {
      const { names, paths } = referencesIn(tree.root, path);
      for (const name of names) for (const owner of byName.get(name) ?? []) used.add(owner);
      for (const target of paths) used.add(ownerOf(target) ?? folder);
    }
  }
  const isUsed = (path: string): boolean => used.has(ownerOf(path) ?? suite.directory);
  return {
    ...tree,
    files: tree.files.filter(isUsed),
    ignoredFiles: tree.ignoredFiles.filter(isUsed),
  };
}

/** What each package is called in manifests, in Python's imports and in the root's path aliases. */
function packageNames(
  { root, files }: Tree,
  ownerOf: (path: string) => string | undefined,
): Map<string, Set<string>> {
  const byName = new Map<string, Set<string>>();
  const add = (name: string | undefined, owner: string | undefined): void => {
    if (name && owner) byName.set(name, (byName.get(name) ?? new Set<string>()).add(owner));
  };
  for (const path of files) {
    const owner = ownerOf(path);
    if (/^tsconfig[^/]*\.json$/.test(path)) {
      for (const [, alias, target = ""] of read(root, path).matchAll(PATH_ALIAS))
        add(alias, ownerOf(folderName(target)));
    }
    if (!owner) continue;
    const own = posix.relative(owner, path);
    if (/^(package\.json|pyproject\.toml)$/.test(own))
      add(DECLARED_NAME.exec(read(root, path))?.[1], owner);
    add(/^(?:src\/)?(?!tests?\/)(\w+)\/__init__\.py$/.exec(own)?.[1], owner);
  }
  return byName;
}

function referencesIn(root: string, path: string): { names: string[]; paths: string[] } {
  const isSettings = SETTINGS.test(path);
  const text = isSettings || languageOf(path) ? read(root, path) : "";
  const words = isSettings
    ? (text.match(WORD) ?? [])
    : [...text.matchAll(IMPORTED)].map(([, name = ""]) => name);
  const paths = (text.match(RELATIVE_PATH) ?? []).map((target) =>
    folderName(posix.join(posix.dirname(path), target)),
  );
  return {
    names: words.flatMap((word) => [word, word.split("/", 2).join("/"), ...word.split(/[/.]/, 1)]),
    paths,
  };
}

function read(root: string, path: string): string {
  const file = join(root, path);
  return statSync(file).size > MAX_READ_BYTES ? "" : readFileSync(file, "utf8");
}
