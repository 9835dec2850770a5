import { comparisonSwaps } from "../../operator-swaps.ts";
import { scriptOperator } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

export const comparison = scriptOperator({
  name: "EqualityOperator",
  types: ["BinaryExpression"],
  edits: (node, text) => swapOperator(node, text, comparisonSwaps),
});
