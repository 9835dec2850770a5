import type { Change } from "../change/change.ts";
import type { TestPlace, TouchedTest } from "../change/touched-test.ts";
import { wording } from "./code/site.ts";
import type { Pair } from "./compare/pair-tests.ts";
import { snapshotOwners } from "./settings/files/snapshots.ts";

export interface TestsToRun {
  touched: TouchedTest[];
  /** The other tests of changed files, where the code around them changed. */
  neighbours: TestPlace[];
}

/** `alike` are the tests that policy reads as the same, although they or their surroundings are written otherwise. */
export function testsToRun(
  change: Change,
  pairs: readonly Pair[],
  alike: readonly Required<Pair>[],
): TestsToRun {
  const changed = new Set(change.files.map(({ path }) => path));
  const { reworded = [], same = [] } = Object.groupBy(
    alike.filter(({ after }) => changed.has(after.place.file)),
    ({ before, after }) => (wording(before.site) === wording(after.site) ? "same" : "reworded"),
  );
  const whole = (file: string): TestPlace => ({ file, titles: [], line: 1, endLine: 1 });
  const bySnapshot = snapshotOwners(change).filter((file) => change.after.paths.has(file));
  return {
    touched: distinct([
      ...[...pairs, ...reworded].map(({ before, after }) => ({
        before: before?.place,
        after: after?.place,
      })),
      ...bySnapshot.map((file) => ({ before: whole(file), after: whole(file) })),
    ]),
    neighbours: distinct(same.map(({ after }) => after.place)),
  };
}

/** A table's rows are one test to a runner's filter. */
function distinct<Item>(all: readonly Item[]): Item[] {
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}
