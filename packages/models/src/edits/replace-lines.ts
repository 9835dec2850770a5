import { Refused } from "./read-edits.ts";

const MOST_QUOTED = 300;

/** Whole lines are matched first as they are, then whatever their indentation and blank lines. */
export function replaceLines(text: string, search: string, replacement: string): string {
  const lines = text.split("\n");
  const wanted = search.split("\n").filter((line) => line.trim() !== "");
  const filled = [...lines.keys()].filter((index) => lines[index]?.trim() !== "");
  const startsWhere = (form: (line: string) => string): number[] =>
    [...filled.keys()].filter((at) =>
      wanted.every((line, index) => form(lines[filled[at + index] ?? -1] ?? "") === form(line)),
    );
  const exact = startsWhere((line) => line.trimEnd());
  const [at, twin] = exact.length > 0 ? exact : startsWhere((line) => line.trim());
  const pieces = text.split(search.trim());
  if (at === undefined && pieces.length === 2) return pieces.join(replacement.trim());
  if (at === undefined || twin !== undefined) {
    const isAbsent = at === undefined && pieces.length === 1;
    const problem = isAbsent ? "are not in the file" : "stand more than once in the file";
    throw new Refused(`These SEARCH lines ${problem}:\n${search.slice(0, MOST_QUOTED).trimEnd()}`);
  }

  const [first = 0, last = 0] = [filled[at], filled[at + wanted.length - 1]];
  const marginOf = (line = ""): string => /^\s*/.exec(line)?.[0] ?? "";
  const [real, typed] = [marginOf(lines[first]), marginOf(wanted[0])];
  const added = replacement
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n")
    .map((line) => (line && line.startsWith(typed) ? real + line.slice(typed.length) : line));
  return lines.toSpliced(first, last - first + 1, ...(replacement.trim() ? added : [])).join("\n");
}
