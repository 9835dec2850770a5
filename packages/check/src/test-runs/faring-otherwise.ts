import { outcomeOf, triedIn } from "../analysis/attempts.ts";
import type { TestPlace, TouchedTest } from "../change/touched-test.ts";
import type { GateContext } from "../gate-context.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { oldTestsPatch } from "./old-tests-patch.ts";
import { runTests } from "./run-tests.ts";
import { filesOf, isAt } from "./test-places.ts";

/**
 * The tests that read as they did, in files that changed around them, and yet end otherwise than
 * their old versions do on the same code. So an edit that policy cannot follow still meets the gates.
 */
export async function faringOtherwise(
  { change, head }: Pick<GateContext, "change" | "head">,
  neighbours: readonly TestPlace[],
): Promise<TouchedTest[]> {
  if (neighbours.length === 0) return [];
  const { patch } = await oldTestsPatch(change);
  const old = await outcomesIn(await head(patch), neighbours);
  const now = await outcomesIn(await head(), neighbours);
  return neighbours
    .filter((place) => {
      const [was, is] = [old(place), now(place)];
      // An old file that no longer loads says nothing of a test that fails in the new one.
      const isInDoubt = [...was, ...is].includes("flaky") || (!was[0] && is.includes("failed"));
      return !isInDoubt && was.join() !== is.join();
    })
    .map((place) => ({ before: place, after: place }));
}

/** One outcome for each row and browser. */
async function outcomesIn(
  workspace: Workspace,
  places: readonly TestPlace[],
): Promise<(place: TestPlace) => string[]> {
  const suites = await runTests(workspace, { files: filesOf(places), reruns: 1 });
  const byFile = Map.groupBy(triedIn(suites.flatMap(({ runs }) => runs)), ({ file }) => file);
  return (place) =>
    (byFile.get(place.file) ?? [])
      .filter((test) => isAt(test, place))
      .map(outcomeOf)
      .sort();
}
