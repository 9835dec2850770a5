import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Tree } from "../discovery/read-tree.ts";

const VARIABLES =
  /^(CI|TZ|LANG|LC_ALL|NODE_(ENV|OPTIONS|PATH)|PYTHON(PATH|HASHSEED|WARNINGS)|PYTEST_ADDOPTS)$/;
/** An installer rewrites these. A folder's own time also changes when bytecode is written in it. */
const RECEIPTS = ["package.json", "RECORD"];

/** What a verdict rests on outside the folder: the rest of its repository, installed packages and common variables. */
export function describeSurroundings(tree: Tree, runnersFolders: readonly string[]): string[] {
  const folders = [
    ...tree.packageFolders.map((folder) => join(tree.root, folder)),
    ...foldersAbove(tree.root).map((folder) => join(folder, "node_modules")),
    ...[...tree.sharedFolders, ...tree.links].flatMap((path) =>
      sitePackages(join(tree.root, path)),
    ),
    ...runnersFolders,
  ];
  const variables = Object.entries(process.env).filter(([name]) => VARIABLES.test(name));
  return [
    process.version,
    ...tree.filesAbove.map((path) => {
      const stat = lstatSync(join(tree.top, path), { throwIfNoEntry: false });
      return `${path} ${stat?.size} ${stat?.mtimeMs}`;
    }),
    ...variables.map((entry) => entry.join("=")).sort(),
    ...[...new Set(folders)].flatMap(listPackages),
  ];
}

function foldersAbove(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [] : [parent, ...foldersAbove(parent)];
}

function sitePackages(environment: string): string[] {
  if (!existsSync(join(environment, "pyvenv.cfg"))) return [];
  const lib = join(environment, "lib");
  return namesIn(lib).map((python) => join(lib, python, "site-packages"));
}

function listPackages(folder: string): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    if (name.startsWith("@")) return listPackages(path);
    if (name === "__pycache__") return [];
    const stats = [path, ...RECEIPTS.map((receipt) => join(path, receipt))]
      .filter((file) => existsSync(file))
      .map((file) => statSync(file))
      .filter((stat) => stat.isFile());
    // Runners keep their caches in dot folders.
    if (name.startsWith(".") && stats.length === 0) return [];
    return [[name, ...stats.map(({ size, mtimeMs }) => `${size} ${mtimeMs}`)].join(" ")];
  });
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}
