import { childByField, namedChildren, type PythonNode } from "@proctor/syntax";
import { textOf } from "../edit.ts";

export function unwrapped(node: PythonNode): PythonNode {
  const inner = node.type === "parenthesized_expression" ? namedChildren(node)[0] : undefined;
  return inner ? unwrapped(inner) : node;
}

/** The node with all the parentheses around it. */
export function wrapped(node: PythonNode): PythonNode {
  return node.parent?.type === "parenthesized_expression" ? wrapped(node.parent) : node;
}

/** `a.b.c` for a chain of plain names; a part that is not one is left empty. */
export function dottedName(node: PythonNode | undefined, text: string): string {
  if (node?.type === "identifier") return textOf(node, text);
  if (node?.type !== "attribute") return "";
  const owner = dottedName(childByField(node, "object"), text);
  return `${owner}.${dottedName(childByField(node, "attribute"), text)}`;
}

/** The dotted name of what a call calls, and the empty string for any other node. */
export function calleeName(node: PythonNode | undefined, text: string): string {
  return node?.type === "call" ? dottedName(childByField(node, "function"), text) : "";
}

export function isString(node: PythonNode): boolean {
  return node.type === "string" || node.type === "concatenated_string";
}
