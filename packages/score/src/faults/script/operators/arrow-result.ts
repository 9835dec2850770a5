import { scriptOperator } from "../operator.ts";
import { dropResult } from "../drop-result.ts";

export const arrowResult = scriptOperator({
  name: "ArrowFunction",
  types: ["ArrowFunctionExpression"],
  edits: (node, text) => (node.body.type === "BlockStatement" ? [] : dropResult(node.body, text)),
});
