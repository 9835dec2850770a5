import type { PythonNode } from "@proctor/syntax";
import type { Span } from "../fault.ts";

const CLAUSES = new Set([
  "elif_clause",
  "else_clause",
  "except_clause",
  "finally_clause",
  "case_clause",
]);

/**
 * For a simple statement, all of it; for a compound one or a clause, its header through the colon.
 * CPython reports at least one of those lines whenever it runs any part of them, though not each:
 * constants are folded, and a line that holds only part of one is never reported.
 */
export function statementSpan(node: PythonNode): Span | undefined {
  const { type, parent } = node;
  if (type === "decorated_definition") {
    const definition = node.children.at(-1);
    return definition && statementSpan(definition);
  }
  if (!type.endsWith("_statement") && !type.endsWith("_definition") && !CLAUSES.has(type)) {
    return undefined;
  }
  const start = parent?.type === "decorated_definition" ? parent.start : node.start;
  const colon = node.children.find((child) => child.type === ":");
  return { start, end: (colon ?? node).end };
}
