import { BOTH, EITHER, swaps } from "../../operator-swaps.ts";
import { scriptOperator } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

const logicalSwaps = swaps({ "&&": ["||", EITHER], "||": ["&&", BOTH] });

export const logical = scriptOperator({
  name: "LogicalOperator",
  types: ["LogicalExpression"],
  edits: (node, text) => swapOperator(node, text, logicalSwaps),
});
