import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  symlinkSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isWithin } from "@proctor/runners";
import type { Tree } from "../discovery/read-tree.ts";

/** Caches that runners write, which each copy must have to itself. */
const RUNNER_CACHE = /^\.(cache|vite|vite-temp|vitest)$/;

/**
 * Copies a tree into a new folder and returns the copy's root. Installed packages are linked,
 * not copied; but a link that led into the project, as a workspace package's does, leads into the copy.
 */
export function copyTree(tree: Tree, into: string): string {
  const root = mirrorAncestors(tree, into);
  const link = (path: string, target: string): void => {
    const inTree = relative(tree.root, target);
    const isOwn = !isWithin(inTree, "..") && !inTree.split("/").includes("node_modules");
    symlinkSync(isOwn ? join(root, inTree) : target, join(root, path));
  };
  const linkPackages = (folder: string): void => {
    mkdirSync(join(root, folder));
    for (const name of readdirSync(join(tree.root, folder))) {
      const path = join(folder, name);
      const original = join(tree.root, path);
      if (RUNNER_CACHE.test(name) || !existsSync(original)) continue;
      if (name.startsWith("@") || name === ".bin") linkPackages(path);
      else link(path, realpathSync.native(original));
    }
  };

  for (const folder of tree.folders) mkdirSync(join(root, folder));
  for (const file of [...tree.files, ...tree.ignoredFiles]) {
    copyFileSync(join(tree.root, file), join(root, file), constants.COPYFILE_FICLONE);
  }
  for (const path of tree.links) {
    link(path, resolve(tree.root, dirname(path), readlinkSync(join(tree.root, path))));
  }
  for (const path of tree.sharedFolders) symlinkSync(join(tree.root, path), join(root, path));
  for (const folder of tree.packageFolders) linkPackages(folder);
  return root;
}

/** A package in a larger repository reaches upwards, for hoisted packages or a shared tsconfig. */
function mirrorAncestors({ top, root }: Tree, into: string): string {
  let original = top;
  let copy = join(into, basename(top));
  mkdirSync(copy, { recursive: true });
  for (const step of relative(top, root).split("/").filter(Boolean)) {
    for (const name of readdirSync(original)) {
      if (name !== step) symlinkSync(join(original, name), join(copy, name));
    }
    original = join(original, step);
    copy = join(copy, step);
    mkdirSync(copy);
  }
  return copy;
}
