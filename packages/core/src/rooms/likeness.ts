import type { MarkKind, RoomSighting } from "./room-history.ts";

/**
 * What evidence can point at, and how much it says that two problems share it: a line of the docs, a
 * sentence that an app answered with, any line that it showed, a section of the docs, something done
 * in an app, and a file.
 */
const WEIGHTS: Record<MarkKind, number> = {
  line: 8,
  message: 4,
  shown: 4,
  section: 3,
  done: 2,
  file: 1,
};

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
  const citeOthers = (kind: MarkKind): boolean =>
    !shared.has(kind) && [one, other].every(({ marks }) => marks.some((it) => kindOf(it) === kind));
  const isSameSymptom = shared.has("shown") || shared.has("done");
  const isSamePlace = isSameSymptom || shared.has("section");
  const pointElsewhere =
    (citeOthers("line") && !(shared.has("section") && isSameSymptom)) ||
    (citeOthers("shown") && !shared.has("done"));

  const isOne = [
    shared.has("line") && (isSameKind || isSameScenario),
    isHinted && (isSameScenario || shared.size > 0),
    !pointElsewhere && isSameMust && (isSameKind || isSamePlace),
    !pointElsewhere && isSameScenario && isSameKind && isSamePlace,
    !pointElsewhere &&
      isSameKind &&
      (shared.has("message") || (shared.has("shown") && shared.has("done"))),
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
