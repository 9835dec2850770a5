import { swap } from "../../describe-edit.ts";
import { scriptOperator } from "../operator.ts";

export const update = scriptOperator({
  name: "UpdateOperator",
  types: ["UpdateExpression"],
  edits(node, text) {
    const start = node.prefix ? node.start : node.end - 2;
    const opposite = node.operator === "++" ? "--" : "++";
    return [swap(text, node, { start, end: start + 2 }, opposite, "it counts the other way")];
  },
});
