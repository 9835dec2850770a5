import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { RunFailure } from "@proctor/core";
import { git, gitPaths } from "./git.ts";

const MAX_FILES = 300_000;
const MAX_COPIED_IGNORED_ENTRIES = 2_000;
const LEFT_OUT = /^(\.proctor|__pycache__|\.(pytest|mypy|ruff)_cache|\.stryker-tmp)$/;

/** What is in the folder being scored. Paths are relative to `root`. */
export interface Tree {
  root: string;
  /** The top of the git repository, which is `root` or lies above it. */
  top: string;
  /** When it was read, as `Date.now()` gives it, rounded up. */
  readAt: number;
  /** The repository's files outside `root`, which tests can reach too. Given from `top`. */
  filesAbove: string[];
  /** Parents come before their children. */
  folders: string[];
  files: string[];
  /** Files that git ignores, such as build output. Tests may need them; they are never scored. */
  ignoredFiles: string[];
  links: string[];
  /** Too large to copy and no part of the product: environments, `.git`, big ignored folders. */
  sharedFolders: string[];
  packageFolders: string[];
}

export async function readTree(folder: string): Promise<Tree> {
  const root = realpathSync(folder);
  const [top, ignoredPaths] = await Promise.all([
    git(root, "rev-parse", "--show-toplevel"),
    gitPaths(root, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory"),
  ]);
  const ignored = new Set(ignoredPaths.map((path) => path.replace(/\/$/, "")));
  const tree: Tree = {
    root,
    top: top?.trimEnd() || root,
    readAt: Date.now() + 1,
    filesAbove: [],
    folders: [],
    files: [],
    ignoredFiles: [],
    links: [],
    sharedFolders: [],
    packageFolders: [],
  };

  const walk = (parent: string, parentIgnored: boolean): void => {
    for (const entry of readdirSync(join(root, parent), { withFileTypes: true })) {
      if (LEFT_OUT.test(entry.name)) continue;
      const path = posix.join(parent, entry.name);
      const isIgnored = parentIgnored || ignored.has(path);
      if (entry.name === "node_modules" && existsSync(join(root, path)))
        tree.packageFolders.push(path);
      else if (entry.isSymbolicLink()) tree.links.push(path);
      else if (entry.isFile()) (isIgnored ? tree.ignoredFiles : tree.files).push(path);
      else if (!entry.isDirectory()) continue;
      else if (isShared(join(root, path), entry.name, ignored.has(path)))
        tree.sharedFolders.push(path);
      else {
        tree.folders.push(path);
        walk(path, isIgnored);
      }
    }
    if (tree.files.length > MAX_FILES) throw tooManyFiles();
  };
  walk(".", false);
  tree.files.sort();
  if (tree.top !== root) {
    const outside = `:(exclude,literal)${relative(tree.top, root)}`;
    tree.filesAbove = await gitPaths(tree.top, "ls-files", "-co", "--exclude-standard", outside);
  }
  return tree;
}

function isShared(folder: string, name: string, ignored: boolean): boolean {
  if (name === ".git") return true;
  if (["pyvenv.cfg", "conda-meta"].some((mark) => existsSync(join(folder, mark)))) return true;
  return ignored && !isSmall(folder);
}

function isSmall(folder: string): boolean {
  const waiting = [folder];
  let count = 0;
  try {
    for (const next of waiting) {
      const entries = readdirSync(next, { withFileTypes: true });
      count += entries.length;
      if (count > MAX_COPIED_IGNORED_ENTRIES) return false;
      for (const entry of entries) if (entry.isDirectory()) waiting.push(join(next, entry.name));
    }
    return true;
  } catch {
    // Such as a database's folder, which another user owns.
    return false;
  }
}

function tooManyFiles(): RunFailure {
  return new RunFailure({
    kind: "limit-reached",
    message: `This folder holds more than ${MAX_FILES} files.`,
    advice: "Run Proctor in one project's folder, or have git ignore what is not source.",
  });
}
