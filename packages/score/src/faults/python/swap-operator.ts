import type { PythonNode } from "@proctor/syntax";
import { swap } from "../describe-edit.ts";
import type { Edit } from "../edit.ts";
import type { Swaps } from "../operator-swaps.ts";

/** One edit for each of a node's operators: a chained comparison has several. */
export function swapOperator(node: PythonNode, text: string, table: Swaps): Edit[] {
  return node.children.flatMap((child) => {
    const entry = child.named ? undefined : table.get(child.type);
    return entry ? [swap(text, node, child, ...entry)] : [];
  });
}
