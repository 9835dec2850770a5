import { swap } from "../../describe-edit.ts";
import { REVERSED } from "../../operator-swaps.ts";
import { scriptOperator } from "../operator.ts";

export const negation = scriptOperator({
  name: "BooleanLiteral",
  types: ["UnaryExpression"],
  edits(node, text) {
    if (node.operator !== "!") return [];
    // Dropping either `!` of `!!a` is the same edit.
    if (node.parent?.type === "UnaryExpression" && node.parent.operator === "!") return [];
    return [swap(text, node, { start: node.start, end: node.argument.start }, "", REVERSED)];
  },
});
