import { quote } from "./describe-edit.ts";
import { replace, textOf, type Edit } from "./edit.ts";
import type { Span } from "./fault.ts";

/** What a condition decides, which says the values worth forcing it to. */
export type ConditionRole = "branch" | "guard" | "loop" | "assertion" | "and-part" | "or-part";

type Sentence = (condition: string) => string;

const always: Sentence = (condition) => `${condition} was made always true.`;
const never: Sentence = (condition) => `${condition} was made always false.`;
const ignored: Sentence = (condition) => `${condition} no longer counts in its condition.`;

/** A loop that is forced on only hangs, and one part forced the other way decides the whole. */
const FORCED: Record<ConditionRole, { true?: Sentence; false?: Sentence }> = {
  branch: { true: always, false: never },
  guard: { true: always, false: (condition) => `The guard ${condition} was switched off.` },
  loop: { false: (condition) => `The loop on ${condition} never runs or repeats.` },
  assertion: { true: (condition) => `The assertion ${condition} was switched off.` },
  "and-part": { true: ignored },
  "or-part": { false: ignored },
};

export function forceCondition(
  condition: Span,
  text: string,
  role: ConditionRole,
  literals: { true: string; false: string },
): Edit[] {
  const quoted = quote(textOf(condition, text));
  return (["true", "false"] as const).flatMap((value) => {
    const sentence = FORCED[role][value];
    return sentence ? [replace(condition, literals[value], sentence(quoted))] : [];
  });
}
