import type { ScriptNode } from "@proctor/syntax";
import type { Span } from "../fault.ts";

const WRAPPERS = new Set([
  "ParenthesizedExpression",
  "TSAsExpression",
  "TSNonNullExpression",
  "TSSatisfiesExpression",
  "TSTypeAssertion",
  "TSInstantiationExpression",
]);

/** Parentheses and type assertions, which leave a value as it is. */
export function isWrapper(node: ScriptNode): node is ScriptNode & { expression: ScriptNode } {
  return WRAPPERS.has(node.type);
}

export function unwrapped(node: ScriptNode): ScriptNode {
  return isWrapper(node) ? unwrapped(node.expression) : node;
}

/** The node with all the wrappers around it. */
export function wrapped(node: ScriptNode): ScriptNode {
  return node.parent && isWrapper(node.parent) ? wrapped(node.parent) : node;
}

/** `a.b.c` for a chain of plain names; a part that is not one is left empty. */
export function dottedName(expression: ScriptNode): string {
  const node = unwrapped(expression);
  switch (node.type) {
    case "Identifier":
    case "PrivateIdentifier":
      return node.name;
    case "ThisExpression":
      return "this";
    case "MetaProperty":
      return `${node.meta.name}.${node.property.name}`;
    case "ChainExpression":
      return dottedName(node.expression);
    case "MemberExpression":
      return `${dottedName(node.object)}.${node.computed ? "" : dottedName(node.property)}`;
    default:
      return "";
  }
}

const SPACE_OR_COMMENT = /\s+|\/\/.*|\/\*[^]*?\*\//y;

/** The span of a token known to come next after an offset, past any spaces and comments. */
export function tokenAfter(text: string, offset: number, token: string): Span {
  let start = offset;
  SPACE_OR_COMMENT.lastIndex = offset;
  while (SPACE_OR_COMMENT.test(text)) start = SPACE_OR_COMMENT.lastIndex;
  return { start, end: start + token.length };
}
