import type { PythonNode } from "@proctor/syntax";
import { swap } from "../../describe-edit.ts";
import { loopControlSwaps } from "../../operator-swaps.ts";
import type { PythonOperator } from "../operator.ts";

export const loopControl: PythonOperator = {
  name: "LoopControl",
  types: ["break_statement", "continue_statement"],
  edits(node, text) {
    const isBreak = node.type === "break_statement";
    // A `while` that loses its `break` nearly always just hangs.
    if (isBreak && loopAround(node)?.type === "while_statement") return [];
    const entry = loopControlSwaps.get(isBreak ? "break" : "continue");
    return entry ? [swap(text, node, node, ...entry)] : [];
  },
};

function loopAround({ parent }: PythonNode): PythonNode | undefined {
  if (!parent || parent.type === "for_statement" || parent.type === "while_statement")
    return parent;
  return loopAround(parent);
}
