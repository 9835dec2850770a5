import { dropResult } from "../drop-result.ts";
import { scriptOperator } from "../operator.ts";
import { isWholeFunctionBody } from "../read-nodes.ts";

export const returnValue = scriptOperator({
  name: "ReturnValue",
  types: ["ReturnStatement"],
  edits: (node, text) =>
    node.argument && !isWholeFunctionBody(node) ? dropResult(node.argument, text) : [],
});
