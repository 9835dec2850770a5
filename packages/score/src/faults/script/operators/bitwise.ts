import { bitwiseSwaps } from "../../operator-swaps.ts";
import { scriptOperator } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

export const bitwise = scriptOperator({
  name: "BitwiseOperator",
  types: ["BinaryExpression"],
  edits: (node, text) => swapOperator(node, text, bitwiseSwaps),
});
