import { shorten } from "@proctor/core";
import { nameOf } from "./inspect.ts";
import type { Term } from "./term.ts";

const LONGEST = 80;

/** A value in a few words, for a finding's message. */
export function show(term: Term): string {
  return shorten(written(term, 3), LONGEST);
}

function written(term: Term, depth: number): string {
  if (term.kind === "literal")
    return typeof term.value === "string" ? JSON.stringify(term.value) : String(term.value);
  if (depth === 0) return "…";
  const inner = (part: Term): string => written(part, depth - 1);
  const all = (parts: readonly Term[]): string => parts.slice(0, 8).map(inner).join(", ");
  switch (term.kind) {
    case "regex":
      return `/${term.source}/${term.flags}`;
    case "list":
      return `[${all(term.items)}]`;
    case "dict":
      return `{${[...term.entries]
        .slice(0, 8)
        .map(([name, value]) => `${name}: ${inner(value)}`)
        .join(", ")}}`;
    case "member":
      return `${inner(term.object)}.${term.name}`;
    case "call":
      return `${inner(term.callee)}(${all([...term.args, ...term.named.values()])})`;
    case "op":
      return term.args.length === 2
        ? term.args.map(inner).join(` ${term.op} `)
        : `${term.op}(${all(term.args)})`;
    default:
      return nameOf(term) || "…";
  }
}
