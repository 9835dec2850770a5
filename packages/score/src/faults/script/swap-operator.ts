import type { ScriptNode, ScriptNodeOf } from "@proctor/syntax";
import { swap } from "../describe-edit.ts";
import type { Swaps } from "../operator-swaps.ts";
import type { ScriptEdit } from "./operator.ts";
import { tokenAfter } from "./read-nodes.ts";

type Infix = ScriptNodeOf<"BinaryExpression" | "LogicalExpression" | "AssignmentExpression">;

/** These give way to an operator of another precedence, which regroups the operands around them. */
const REGROUPING = new Set(["&&", "||", "&", "|", "^", "**"]);

export function swapOperator(node: Infix, text: string, table: Swaps): ScriptEdit[] {
  const entry = table.get(node.operator);
  if (!entry) return [];
  const edit = swap(text, node, tokenAfter(text, node.left.end, node.operator), ...entry);
  return [REGROUPING.has(node.operator) ? { ...edit, changes: wholeChain(node) } : edit];
}

function wholeChain(node: ScriptNode): ScriptNode {
  return node.parent?.type === node.type ? wholeChain(node.parent) : node;
}
