import { swap } from "../../describe-edit.ts";
import { scriptOperator } from "../operator.ts";

/** `-` is dropped rather than made `+`, which would throw on a BigInt. */
const REPLACEMENTS = new Map([
  ["+", "-"],
  ["-", ""],
  ["~", ""],
]);

export const sign = scriptOperator({
  name: "UnaryOperator",
  types: ["UnaryExpression"],
  edits(node, text) {
    const replacement = REPLACEMENTS.get(node.operator);
    if (replacement === undefined) return [];
    return [swap(text, node, { start: node.start, end: node.argument.start }, replacement)];
  },
});
