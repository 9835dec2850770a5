import { pairBy, type Pair } from "./pair-by.ts";
import type { Unit } from "./sightings.ts";

/** The faults of a function that found no partner under its own name. */
export interface Stray extends Unit {
  /** The other run has no function of this name in this file. */
  isWhole: boolean;
}

/** A line that more functions than this hold says nothing about which is which. */
const COMMON = 20;
/** Fewer lines than this, lost by one lasting function and gained by another, are coincidence. */
const MIN_EXTRACTED_LINES = 3;
const MIN_TELLING_EDITS = 5;

/** Finds where code went: functions renamed or moved whole, then those that are half alike. */
export function movedUnits(before: Stray[], after: Stray[]): Pair<Stray>[] {
  const content = (unit: Stray): string => unit.faults.map(keyOf).join("\n");
  const fileName = ({ path }: Stray): string => path.slice(path.lastIndexOf("/") + 1);
  const isWhole = (unit: Stray): boolean => unit.isWhole;
  const same = pairBy(before.filter(isWhole), after.filter(isWhole), [
    (unit) => [unit.path, content(unit)].join("\n"),
    (unit) => [fileName(unit), unit.enclosing, content(unit)].join("\n"),
    (unit) => [unit.enclosing, content(unit)].join("\n"),
    content,
    reformatted,
  ]);
  const paired = new Set(same.pairs.flat());
  const isSingle = (unit: Stray): boolean => !paired.has(unit);
  return [...same.pairs, ...alikeUnits(before.filter(isSingle), after.filter(isSingle))];
}

/** The most alike first. One function may be in several pairs, as when it was split. */
function alikeUnits(before: Stray[], after: Stray[]): Pair<Stray>[] {
  const holders = Map.groupBy(
    before.flatMap((unit) => [...new Set(unit.faults.map(keyOf))].map((key) => ({ key, unit }))),
    ({ key }) => key,
  );
  const candidates = after.flatMap((unit) => {
    const shared = unit.faults.flatMap((fault) => {
      const others = holders.get(keyOf(fault)) ?? [];
      const line = fault.line.replace("\t", " ").trim();
      return others.length > COMMON ? [] : others.map(({ unit: other }) => ({ other, line }));
    });
    return [...Map.groupBy(shared, ({ other }) => other)].flatMap(([other, faults]) => {
      const share = (2 * faults.length) / (other.faults.length + unit.faults.length);
      const isRenamed = other.isWhole && unit.isWhole && share >= 0.5;
      const isExtracted = new Set(faults.map(({ line }) => line)).size >= MIN_EXTRACTED_LINES;
      const likeness = share + Number(other.enclosing === unit.enclosing);
      return isRenamed || isExtracted ? [{ other, unit, likeness }] : [];
    });
  });
  return candidates.sort((a, b) => b.likeness - a.likeness).map(({ other, unit }) => [other, unit]);
}

/** Whatever its lines are. A few edits could be any function's, so they need its name as well. */
function reformatted({ path, enclosing, faults }: Stray): string {
  const name = faults.length < MIN_TELLING_EDITS ? enclosing || path : "";
  return [name, ...faults.map(({ edit }) => edit)].join("\n");
}

function keyOf({ edit, line }: Unit["faults"][number]): string {
  return `${edit}\n${line}`;
}
