import type { ScriptNode, ScriptNodeOf } from "@proctor/syntax";
import { swap } from "../describe-edit.ts";
import type { Span } from "../fault.ts";
import type { Swaps } from "../operator-swaps.ts";
import type { ScriptEdit } from "./operator.ts";
import { tokenAfter } from "./read-nodes.ts";

type Infix = ScriptNodeOf<"BinaryExpression" | "LogicalExpression" | "AssignmentExpression">;

/** These give way to an operator of another precedence, which regroups the operands around them. */
const REGROUPING = new Set(["&&", "||", "&", "|", "^", "**"]);

export function swapOperator(node: Infix, text: string, table: Swaps): ScriptEdit[] {
  const entry = table.get(node.operator);
  if (!entry) return [];
  const edit = swap(text, node, operatorAfter(text, node.left.end, node.operator), ...entry);
  return [REGROUPING.has(node.operator) ? { ...edit, changes: wholeChain(node) } : edit];
}

/** The tree leaves out the parentheses around an assignment's target, as in `(a as number) += 1`. */
function operatorAfter(text: string, offset: number, operator: string): Span {
  const next = tokenAfter(text, offset, operator);
  return text[next.start] === ")" ? operatorAfter(text, next.start + 1, operator) : next;
}

function wholeChain(node: ScriptNode): ScriptNode {
  return node.parent?.type === node.type ? wholeChain(node.parent) : node;
}
