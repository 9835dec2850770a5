import type { Edit } from "./edit.ts";

const GLUES = /^(?:[\w$\u0080-\uffff]{2}|\+\+|--|\/\/|\/\*|\*\/|\*\*|<!|<<|\d\.)$/;

/** Adds a space where an edit would merge two tokens, as `a+-b` would turn into `a--b`. */
export function keepTokensApart(edit: Edit, text: string): string {
  const { replacement } = edit;
  if (edit.inLiteral) return replacement;
  const before = text.charAt(edit.start - 1);
  const after = text.charAt(edit.end);
  const gap = (left: string, right: string): string => (GLUES.test(left + right) ? " " : "");
  if (replacement === "") return gap(before, after);
  return gap(before, replacement.charAt(0)) + replacement + gap(replacement.slice(-1), after);
}
