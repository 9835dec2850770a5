import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { isWithin } from "@proctor/runners";
import type { Baseline } from "../baseline/baseline.ts";
import { gitFile } from "../discovery/git.ts";
import { ImportGraph } from "../discovery/import-graph.ts";
import { isTestPath } from "../discovery/source-paths.ts";
import type { Fault } from "../faults/fault.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { EVERY_TEST, type TestPicker, changedTests } from "./changed-tests.ts";
import { reachAtBase } from "./reach-at-base.ts";
import { changesTestSettings } from "./test-settings.ts";
import type { Change } from "./read-change.ts";

const SNAPSHOT = /(^|\/)__snapshots__\/(.*)\.snap$/;

/** Whether a fault stands on a changed line, or on one that a changed or deleted test reaches or reached. */
export async function concernsChange(
  change: Change,
  bench: Workbench,
  baseline: Baseline | undefined,
): Promise<(fault: Fault) => boolean> {
  const { tree, directory } = bench;
  const testFiles = new Map(
    baseline?.groups
      .flatMap(({ files }) => files)
      .map(({ path }) => [posix.join(directory, path), path]),
  );
  const homes = [directory, ...bench.projects.flatMap(({ playwrightIn }) => playwrightIn ?? [])];
  const changed = [...change.paths].filter(
    (path) =>
      homes.some((home) => isWithin(path, home)) &&
      !bench.files.has(path) &&
      (isTestPath(path) || testFiles.has(path)),
  );
  // Nothing shows what the tests of a plain command reach.
  if (!baseline && changed.length > 0) return () => true;
  if (await changesTestSettings(change, tree.root, directory)) return () => true;
  if (!baseline) return (fault) => change.touches(fault);

  const now = new Map<string, TestPicker>();
  const before = new Map<string, TestPicker>();
  const overlay = new Map<string, Buffer>();
  const helpers = new Set<string>();
  const words = new Set<string>();
  for (const path of changed) {
    const old = await gitFile(tree.root, change.baseCommit, path);
    const file = join(tree.root, path);
    const text = existsSync(file) ? readFileSync(file, "utf8") : "";
    const differing = await changedTests(path, old?.toString() ?? "", text);
    if (differing.before ?? differing.after)
      for (const word of `${old?.toString() ?? ""} ${text}`.split(/\W+/)) words.add(word);
    if (old) overlay.set(path, old);
    if (old && differing.before) before.set(path, differing.before);
    if (differing.after) now.set(path, differing.after);
    if (!testFiles.has(path)) helpers.add(path.replace(SNAPSHOT, "$1$2"));
  }
  const graph = new ImportGraph(tree.root, tree.files.filter(isTestPath));
  for (const path of helpers.size > 0 ? testFiles.keys() : []) {
    if (![...graph.closure([path])].some((used) => helpers.has(used))) continue;
    now.set(path, EVERY_TEST);
    if (overlay.size > 0) before.set(path, EVERY_TEST);
  }

  const reachedBefore = await reachAtBase(bench, overlay, before);
  const picked = new Set(
    [...baseline.tests.values()].filter(({ file, name }) =>
      now.get(posix.join(directory, file.path))?.(name),
    ),
  );
  return (fault) => {
    const site = bench.siteOf.get(fault) ?? -1;
    const reach = baseline.reach.get(site);
    if (change.touches(fault) || reachedBefore.has(site)) return true;
    if (!reach) return false;
    // Only today's users of a constant are known, not those that were edited or deleted.
    if (reach.usedBy && before.size === 0) return reach.usedBy.some((test) => picked.has(test));
    return (
      reach.tests.some((test) => picked.has(test)) ||
      [...reach.loadedByFiles].some((file) => now.has(posix.join(directory, file.path))) ||
      // A module that is loaded once for all tests counts for those that name it.
      (reach.loadedByGroups.size > 0 && words.has(moduleName(fault.file.path)))
    );
  };
}

function moduleName(path: string): string {
  const { dir, name } = posix.parse(path);
  return name === "__init__" ? posix.basename(dir) : name;
}
