import type { RoomSighting } from "./room-history.ts";

/**
 * What evidence can point at, and how much it says that two problems share it: a line of the docs,
 * a line that an app showed, a section of the docs, something done in an app, and a file.
 */
const WEIGHTS = { line: 8, shown: 4, section: 3, done: 2, file: 1 };

export type MarkKind = keyof typeof WEIGHTS;

export type Traits = Pick<RoomSighting, "kind" | "mustKey" | "marks">;

/**
 * How alike two problems are, and 0 where they are not one. No wording counts. The operator's hint
 * does, where something else bears it out.
 */
export function likeness(
  one: Traits,
  other: Traits,
  { isSameScenario, isHinted }: { isSameScenario: boolean; isHinted: boolean },
): number {
  const shared = new Set(one.marks.filter((mark) => other.marks.includes(mark)).map(kindOf));
  const isSameKind = one.kind === other.kind;
  const isSameMust = isSameScenario && one.mustKey !== null && one.mustKey === other.mustKey;
  const citesDocs = ({ marks }: Traits): boolean => marks.some((mark) => kindOf(mark) === "line");
  const blamesOtherDocs =
    citesDocs(one) && citesDocs(other) && !shared.has("line") && !shared.has("section");
  const isSamePlace = shared.has("shown") || shared.has("section") || shared.has("done");

  const isOne = [
    shared.has("line") && (isSameKind || isSameScenario),
    isHinted && (isSameScenario || shared.size > 0),
    !blamesOtherDocs && isSameMust && (isSameKind || isSamePlace),
    !blamesOtherDocs && isSameScenario && isSameKind && isSamePlace,
    !blamesOtherDocs && isSameKind && shared.has("shown") && shared.has("done"),
    isSameScenario && isSameKind && one.mustKey === other.mustKey && hasSameMarks(one, other),
  ].includes(true);
  if (!isOne) return 0;

  const union = new Set([...one.marks, ...other.marks]).size;
  const overlap = union === 0 ? 0 : (one.marks.length + other.marks.length - union) / union;
  const facts = 4 * Number(isHinted) + 3 * Number(isSameMust) + Number(isSameScenario);
  return [...shared].reduce(
    (sum, kind) => sum + WEIGHTS[kind],
    facts + Number(isSameKind) + overlap,
  );
}

function kindOf(mark: string): MarkKind {
  return mark.slice(0, mark.indexOf(":")) as MarkKind;
}

function hasSameMarks(one: Traits, other: Traits): boolean {
  return (
    one.marks.length === other.marks.length && one.marks.every((it) => other.marks.includes(it))
  );
}
