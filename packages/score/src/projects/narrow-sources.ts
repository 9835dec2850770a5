import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { ProctorConfig } from "@proctor/core";
import { isWithin } from "@proctor/runners";
import { type Listing, findSources, globTest } from "../discovery/find-sources.ts";
import type { SkippedFile } from "./find-projects.ts";

/** Applies each project's `paths` and `exclude`. Paths on the command line overrule the former. */
export function narrowSources(
  tree: Listing,
  found: { sources: string[]; excluded: string[] },
  { projects, score }: ProctorConfig,
  hasOwnPaths: boolean,
): { sources: string[]; skippedFiles: SkippedFile[] } {
  const sources = new Set(found.sources);
  const excluded = new Set(found.excluded);
  for (const [directory, { paths, exclude }] of projects) {
    const isOwn = (path: string): boolean => isWithin(path, directory);
    if (!tree.files.some(isOwn)) continue;
    const inner = [...projects.keys()].filter((other) => other !== directory && isOwn(other));
    const isMisplaced = absentPaths(tree, directory, paths).length > 0;
    const places =
      hasOwnPaths || isMisplaced ? [] : paths.map((path) => posix.join(directory, path));
    const named = new Set(
      places.length > 0 ? findSources(tree, places, score.exclude).sources : [],
    );
    for (const path of named) sources.add(path);
    const matches = globTest(exclude);
    for (const path of [...sources].filter(isOwn)) {
      const isInner = inner.some((other) => isWithin(path, other));
      const isOutside = places.length > 0 && !named.has(path) && !isInner;
      if (isOutside || matches(posix.relative(directory, path))) excluded.add(path);
    }
  }
  return {
    sources: [...sources].filter((path) => !excluded.has(path)).sort(),
    skippedFiles: [...excluded].map((path) => ({ path, reason: "Excluded in proctor.yaml" })),
  };
}

/** Those of a project's `paths` that do not exist. They fail that project alone, once it is set up. */
export function absentPaths(
  { root }: Listing,
  directory: string,
  paths: readonly string[],
): string[] {
  return paths.filter((path) => !existsSync(join(root, directory, path)));
}
