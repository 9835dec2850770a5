import { firstIndex } from "@proctor/core";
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

/** The strings that are written side by side to make one. */
export function stringParts(node: PythonNode): PythonNode[] {
  return node.type === "string" ? [node] : node.children;
}

export function hasItems(collection: PythonNode): boolean {
  return collection.children.length > 2;
}

const SCALARS = /^(?:true|false|none|integer|float|string|concatenated_string)$/;

/** True for `None`, and for a literal whose own faults already ask whether a test depends on it. */
export function hasFaultOfItsOwn(value: PythonNode): boolean {
  return (
    SCALARS.test(value.type) || (/^(?:list|set|dictionary)$/.test(value.type) && hasItems(value))
  );
}

export function argumentsOf(call: PythonNode): PythonNode[] {
  const list = childByField(call, "arguments");
  if (!list) return [];
  return list.type === "argument_list" ? namedChildren(list) : [list];
}

/** The call that makes up a whole statement, awaited or not. */
export function statementCall({ children: [first, second] }: PythonNode): PythonNode | undefined {
  if (!first || second) return undefined;
  const value = unwrapped(first);
  const call = value.type === "await" ? value.children[1] : value;
  return call?.type === "call" ? call : undefined;
}

/** The index of the first child that ends after an offset. */
export function childIndexAt({ children }: PythonNode, offset: number): number {
  return firstIndex(children, ({ end }) => end > offset);
}

export function nextSibling({ parent, end }: PythonNode): PythonNode | undefined {
  return parent?.children[childIndexAt(parent, end)];
}
