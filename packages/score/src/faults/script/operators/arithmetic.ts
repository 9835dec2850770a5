import { arithmeticSwaps } from "../../operator-swaps.ts";
import { scriptOperator } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

export const arithmetic = scriptOperator({
  name: "ArithmeticOperator",
  types: ["BinaryExpression"],
  edits: (node, text) => swapOperator(node, text, arithmeticSwaps),
});
