import { badUsage, outOfScope } from "@proctor/core";
import type { Baseline } from "../baseline/baseline.ts";
import type { Tree } from "../discovery/read-tree.ts";
import type { Fault } from "../faults/fault.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { ScoreOptions } from "../score-options.ts";
import type { VerdictBook } from "../verdicts/verdict-book.ts";
import { concernsChange } from "./reached-by-change.ts";
import { type Change, readLatestChange } from "./read-change.ts";
import { changedFirst, shuffled } from "./sample.ts";
import { isInShard } from "./shard.ts";

/** Which faults a run is to examine. It tells the book of each that it leaves out. */
export interface Scope {
  /** Those that may be examined, as far as can be told before any test has run. */
  candidates: ReadonlySet<Fault>;
  /** One suite's faults to examine, in a random order. */
  choose(bench: Workbench, baseline: Baseline | undefined): Promise<Fault[]>;
  /** The order in which to take faults when there may not be time for all. */
  prioritize(faults: readonly Fault[]): Promise<Fault[]>;
}

export function readScope(
  tree: Tree,
  all: readonly Fault[],
  change: Change | undefined,
  { only, mutants = Infinity, seed, shard }: ScoreOptions,
  book: VerdictBook,
): Scope {
  const sources = new Set(all.map(({ file }) => file.path));
  const wanted = new Set(only ? named(all, only) : all);
  for (const fault of all) if (!wanted.has(fault)) book.leaveOut(fault, outOfScope.only);

  const ordered = shuffled([...wanted], seed);
  // With a base, the sample is drawn from what concerns the change, which only a baseline can tell.
  if (!change) book.leaveUnsampled(ordered.splice(mutants), "Outside the sample");
  let room = mutants;

  return {
    candidates: new Set(ordered),
    async choose(bench, baseline) {
      // Divided this late, so that every shard runs the same projects and the same baselines.
      const ofProject = ordered.filter((fault) => bench.siteOf.has(fault));
      const own = ofProject.filter((fault) => isInShard(fault, shard));
      for (const fault of ofProject)
        if (!isInShard(fault, shard)) book.leaveOut(fault, outOfScope.shard);
      if (!change) return own;
      const concerned = new Set(own.filter(await concernsChange(change, bench, baseline)));
      for (const fault of own) if (!concerned.has(fault)) book.leaveOut(fault, outOfScope.change);
      const chosen = changedFirst([...concerned], (fault) => change.touches(fault));
      book.leaveUnsampled(chosen.splice(room), "Outside the sample");
      room -= chosen.length;
      return chosen;
    },
    async prioritize(faults) {
      const latest = change ?? (await readLatestChange(tree.root, sources));
      return changedFirst(faults, (fault) => latest?.touches(fault) ?? false);
    },
  };
}

function named(faults: readonly Fault[], ids: readonly string[]): Fault[] {
  const byId = new Map(faults.map((fault) => [fault.id, fault]));
  return ids.map((id) => {
    const fault = byId.get(id.trim().toLowerCase());
    if (fault) return fault;
    throw badUsage(
      `No fault has the id ${id}.`,
      "Its code may have changed, or it may be skipped. Score again to see the current ids.",
    );
  });
}
