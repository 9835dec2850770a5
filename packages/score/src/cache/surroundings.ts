import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Tree } from "../discovery/read-tree.ts";
import { digest } from "./digest.ts";

const VARIABLES =
  /^(CI|TZ|LANG|LC_ALL|NODE_(ENV|OPTIONS|PATH)|PYTHON(PATH|HASHSEED|WARNINGS)|PYTEST_ADDOPTS)$/;
/** An installer rewrites these. A folder's own time also changes when bytecode is written in it. */
const RECEIPTS = ["package.json", "RECORD", "lock.yaml"];
/** What pnpm and uv write anew at each install, whatever they installed. */
const INSTALL_TIMES = /^\.(modules\.yaml|pnpm-workspace-state.*)$/;
const RECORDED_INSTALL_TIME = /^.*\/uv_cache\.json,.*$/m;

/** What a verdict rests on outside the folder: the rest of its repository, installed packages and common variables. */
export function describeSurroundings(
  tree: Tree,
  runnersFolders: readonly string[],
  isPortable: boolean,
): string[] {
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
    testsNode(tree.root),
    ...tree.filesAbove.map((path) => {
      const stat = lstatSync(join(tree.top, path), { throwIfNoEntry: false });
      return `${path} ${stat?.size} ${stat?.mtimeMs}`;
    }),
    ...variables.map((entry) => entry.join("=")).sort(),
    ...[...new Set(folders)].flatMap((folder) => listPackages(folder, isPortable)),
  ];
}

/** Tests run on the `node` on PATH, whereas Proctor's own differs from one command to another. */
function testsNode(cwd: string): string {
  const { stdout, status } = spawnSync("node", ["--version"], { cwd, encoding: "utf8" });
  return status === 0 ? stdout.trim() : process.version;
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

function listPackages(folder: string, isPortable: boolean): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    if (name.startsWith("@")) return listPackages(path, isPortable);
    if (name === "__pycache__" || (isPortable && INSTALL_TIMES.test(name))) return [];
    const files = [path, ...RECEIPTS.map((receipt) => join(path, receipt))].filter(
      (file) => existsSync(file) && statSync(file).isFile(),
    );
    // Runners keep their caches in dot folders.
    if (name.startsWith(".") && files.length === 0) return [];
    return [[name, ...files.map(isPortable ? byContent : byTime)].join(" ")];
  });
}

function byTime(file: string): string {
  const { size, mtimeMs } = statSync(file);
  return `${size} ${mtimeMs}`;
}

function byContent(file: string): string {
  return digest(readFileSync(file, "latin1").replace(RECORDED_INSTALL_TIME, ""));
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}
