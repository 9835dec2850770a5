import { assignmentSwaps } from "../../operator-swaps.ts";
import { scriptOperator } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

export const assignment = scriptOperator({
  name: "AssignmentOperator",
  types: ["AssignmentExpression"],
  edits: (node, text) => swapOperator(node, text, assignmentSwaps),
});
