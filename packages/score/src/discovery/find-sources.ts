import { existsSync, realpathSync } from "node:fs";
import { posix, relative, resolve } from "node:path";
import { badUsage } from "@proctor/core";
import { isWithin } from "@proctor/runners";
import picomatch from "picomatch";
import type { Tree } from "./read-tree.ts";
import { isProductPath, languageOf } from "./source-paths.ts";

export type Listing = Pick<Tree, "root" | "files">;

/** A path as a user gave it, from the root. It must exist there. */
export function pathInTree({ root }: Listing, given: string): string {
  const absolute = resolve(root, given);
  const path = existsSync(absolute) ? relative(root, realpathSync(absolute)) || "." : undefined;
  if (path !== undefined && !isWithin(path, "..")) return path;
  throw badUsage(
    `${given} ${path === undefined ? "does not exist" : "is outside this folder"}.`,
    "Run Proctor where you run your tests, and give paths from there.",
  );
}

/** The product's source under these paths. A file that is named by itself is always taken. */
export function findSources(
  tree: Listing,
  paths: readonly string[],
  exclude: readonly string[],
): { sources: string[]; excluded: string[] } {
  const files = new Set(tree.files);
  const places = paths.length > 0 ? paths.map((path) => pathInTree(tree, path)) : ["."];
  const found = tree.files.filter(
    (file) =>
      languageOf(file) &&
      places.some(
        (place) => file === place || (isWithin(file, place) && isProductPath(file, place, files)),
      ),
  );
  const matches = globTest(exclude);
  const isExcluded = (file: string): boolean => matches(file) && !places.includes(file);
  return { sources: found.filter((file) => !isExcluded(file)), excluded: found.filter(isExcluded) };
}

/** A glob that matches a folder matches all that is in it. */
export function globTest(globs: readonly string[]): (path: string) => boolean {
  const bare = globs.map((glob) => posix.normalize(glob).replace(/\/$/, "") || "**");
  return picomatch([...bare, ...bare.map((glob) => `${glob}/**`)], { dot: true });
}
