import { swap } from "../../describe-edit.ts";
import { REVERSED } from "../../operator-swaps.ts";
import type { PythonOperator } from "../operator.ts";

export const negation: PythonOperator = {
  name: "BooleanLiteral",
  types: ["not_operator"],
  edits(node, text) {
    const argument = node.children[1];
    if (!argument) return [];
    return [swap(text, node, { start: node.start, end: argument.start }, "", REVERSED)];
  },
};
