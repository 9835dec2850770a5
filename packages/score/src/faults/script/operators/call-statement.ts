import { removed } from "../../describe-edit.ts";
import { isOffLimits } from "../off-limits.ts";
import { scriptOperator } from "../operator.ts";
import { isWholeFunctionBody, unwrapped } from "../read-nodes.ts";

export const callStatement = scriptOperator({
  name: "CallExpression",
  types: ["ExpressionStatement"],
  edits(node, text) {
    let call = unwrapped(node.expression);
    if (call.type === "AwaitExpression") call = unwrapped(call.argument);
    if (call.type === "UnaryExpression" && call.operator === "void")
      call = unwrapped(call.argument);
    if (call.type === "ChainExpression") call = call.expression;
    if (call.type !== "CallExpression" || call.callee.type === "Super") return [];
    if (isOffLimits(call) || isWholeFunctionBody(node)) return [];
    return [{ ...removed(text, node.expression, ";"), start: node.start, end: node.end }];
  },
});
