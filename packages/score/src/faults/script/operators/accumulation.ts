import { accumulationSwaps } from "../../operator-swaps.ts";
import { scriptOperator } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

export const accumulation = scriptOperator({
  name: "AssignmentOperator",
  types: ["AssignmentExpression"],
  // `(a as number) += 1` and `f() += 1` have targets that a plain `=` may not take.
  edits: (node, text) =>
    node.left.type === "Identifier" || node.left.type === "MemberExpression"
      ? swapOperator(node, text, accumulationSwaps)
      : [],
});
