/** For each operator, what it becomes and, where it helps the reader, what follows from that. */
export type Swaps = ReadonlyMap<string, readonly [replacement: string, consequence?: string]>;

export function swaps(table: Record<string, readonly [string, string?]>): Swaps {
  return new Map(Object.entries(table));
}

const BOUNDARY = "the boundary value is treated differently";
export const REVERSED = "the check is reversed";
export const EITHER = "one side alone is enough";
export const BOTH = "both sides are needed";

/** The tables serve both languages: an operator that one lacks is never looked up for it. */
export const arithmeticSwaps = swaps({
  "+": ["-"],
  "-": ["+"],
  "*": ["/"],
  "/": ["*"],
  "%": ["*"],
  "**": ["*"],
  "//": ["/", "the result is not rounded down"],
});

export const bitwiseSwaps = swaps({
  "&": ["|"],
  "|": ["&"],
  "^": ["&"],
  "<<": [">>"],
  ">>": ["<<"],
  ">>>": ["<<"],
});

export const comparisonSwaps = swaps({
  "<": ["<=", BOUNDARY],
  "<=": ["<", BOUNDARY],
  ">": [">=", BOUNDARY],
  ">=": [">", BOUNDARY],
  "==": ["!=", REVERSED],
  "!=": ["==", REVERSED],
  "===": ["!==", REVERSED],
  "!==": ["===", REVERSED],
});

export const assignmentSwaps = swaps({
  "+=": ["-="],
  "-=": ["+="],
  "*=": ["/="],
  "/=": ["*="],
  "%=": ["*="],
  "**=": ["*="],
  "//=": ["/="],
  "&=": ["|="],
  "|=": ["&="],
  "^=": ["&="],
  "<<=": [">>="],
  ">>=": ["<<="],
  "&&=": ["||="],
  "||=": ["&&="],
  "??=": ["&&="],
});

const LOST = "the earlier value is lost";

export const accumulationSwaps = swaps({
  "+=": ["=", LOST],
  "-=": ["=", LOST],
  "*=": ["=", LOST],
  "|=": ["=", LOST],
  "&=": ["=", LOST],
});

export const loopControlSwaps = swaps({
  break: ["continue", "the loop goes on"],
  continue: ["break", "the loop stops early"],
});

/** Maps each name of a pair to the other. */
export function opposites(pairs: readonly [string, string][]): Map<string, string> {
  return new Map([...pairs, ...pairs.map(([a, b]): [string, string] => [b, a])]);
}
