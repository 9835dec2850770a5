import type { Fault, Span } from "./fault.ts";

/** What an operator proposes. */
export interface Edit extends Span {
  replacement: string;
  description: string;
  skipReason?: string | undefined;
  /** The edit is inside a string or regex, where an added space would count. */
  inLiteral?: true;
}

/** An edit with all that its language knows of it, before it is given an id. */
export interface Candidate extends Edit, Pick<Fault, "operator" | "enclosing" | "site"> {
  /** The code the edit is about, such as the whole comparison. Its tokens go into the id. */
  subject: Span;
}

export interface FileCandidates {
  /** In source order. */
  candidates: Candidate[];
  comments: Span[];
  loops: Span[];
}

export function replace(span: Span, replacement: string, description: string): Edit {
  return { start: span.start, end: span.end, replacement, description };
}

export function textOf(span: Span, text: string): string {
  return text.slice(span.start, span.end);
}

/** Groups operators by the node types they ask for, keeping their order. */
export function byNodeType<Operator extends { types: readonly string[] }>(
  operators: readonly Operator[],
): Map<string, Operator[]> {
  const groups = new Map<string, Operator[]>();
  for (const operator of operators) {
    for (const type of operator.types) groups.set(type, [...(groups.get(type) ?? []), operator]);
  }
  return groups;
}
