import type { Test } from "../collect/collect-tests.ts";
import { isConstant, nameOf } from "../terms/inspect.ts";
import { likeness, without } from "./leftovers.ts";

/** Past this many comparisons, tests that kept neither their title nor their meaning stay unpaired. */
const MOST_COMPARISONS = 250_000;
const ALIKE = 0.5;

/** A test on both sides of a change. One that is new lacks `before`, and one that is gone `after`. */
export interface Pair {
  before?: Test;
  after?: Test;
}

/**
 * `movedTo` gives the path that a file of the base has now. Tests that do as they did are not among
 * the `pairs`. Those of them whose text or surroundings changed are `alike`.
 */
export function pairTests(
  before: readonly Test[],
  after: readonly Test[],
  movedTo: (path: string) => string,
): { pairs: Pair[]; alike: Required<Pair>[] } {
  const written = ({ writing }: Test): string => writing;
  const [old, now] = [
    new Set(without(before, after, written)),
    new Set(without(after, before, written)),
  ];
  const pairs: Pair[] = [];
  const alike: Required<Pair>[] = [];
  const fileOf = (test: Test): string =>
    old.has(test) ? movedTo(test.place.file) : test.place.file;
  const titled = (test: Test): string => JSON.stringify([fileOf(test), test.titles]);
  const rowOf = (test: Test): string => test.row.map(({ key }) => key).join();
  const take = (one: Test, other: Test): void => {
    old.delete(one);
    now.delete(other);
    const isUntouched =
      one.signature === other.signature &&
      one.place.file === other.place.file &&
      one.titles.join("\0") === other.titles.join("\0");
    (isUntouched ? alike : pairs).push({ before: one, after: other });
  };
  const inOrder = (keyOf: (test: Test) => string): void => {
    const others = Map.groupBy([...now].toReversed(), keyOf);
    for (const one of old) {
      const other = others.get(keyOf(one))?.pop();
      if (other) take(one, other);
    }
  };
  const byLikeness = (keyOf: (test: Test) => string, least: number): void => {
    const others = Map.groupBy(now, keyOf);
    for (const [key, ones] of Map.groupBy(old, keyOf))
      for (const [one, other] of likest(ones, others.get(key) ?? [], least)) take(one, other);
  };

  inOrder((test) => `${titled(test)}${test.signature}`);
  inOrder((test) => `${fileOf(test)}\0${test.signature}`);
  inOrder((test) => `${titled(test)}${rowOf(test)}`);
  inOrder((test) => test.signature);
  byLikeness(titled, 0);
  byLikeness((test) => test.titles.at(-1) ?? "", ALIKE / 2);
  byLikeness(fileOf, ALIKE);
  byLikeness(() => "", ALIKE);
  const gone = [...old].map((test) => ({ before: test }));
  return { pairs: [...pairs, ...gone, ...[...now].map((test) => ({ after: test }))], alike };
}

function likest(ones: Test[], others: Test[], least: number): [Test, Test][] {
  if (others.length === 0 || ones.length * others.length > MOST_COMPARISONS) return [];
  const marked = others.map((other) => ({ other, marks: featuresOf(other) }));
  const scored = ones.flatMap((one) => {
    const own = featuresOf(one);
    return marked
      .map(({ other, marks }) => ({ one, other, score: likeness(own, marks) }))
      .filter(({ score }) => score >= least);
  });
  const taken = new Set<Test>();
  return scored
    .sort((a, b) => b.score - a.score)
    .flatMap(({ one, other }): [Test, Test][] => {
      if (taken.has(one) || taken.has(other)) return [];
      taken.add(one).add(other);
      return [[one, other]];
    });
}

/**
 * Each call by its name and its own constants, so that a change to the set-up that all the calls
 * start from leaves them alike. That set-up itself would make any two tests alike.
 */
function featuresOf(test: Test): Set<string> {
  const calls = test.steps.flatMap(({ term, phase }) => {
    if (phase !== "test" || (term.kind !== "call" && term.kind !== "op")) return [];
    const name = term.kind === "call" ? nameOf(term) : term.op;
    const args = term.args.map((arg) => (isConstant(arg) ? arg.key : nameOf(arg)));
    return name === "expect" ? args : [name, `${name}(${args.join()})`];
  });
  const words =
    test.titles
      .at(-1)
      ?.toLowerCase()
      .split(/[^\p{L}\p{N}]+/u) ?? [];
  return new Set([...calls, ...words, ...test.row.map(({ key }) => key)]);
}
