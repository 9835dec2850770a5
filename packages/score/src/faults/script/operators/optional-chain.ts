import { swap } from "../../describe-edit.ts";
import { scriptOperator } from "../operator.ts";
import { tokenAfter } from "../read-nodes.ts";

export const optionalChain = scriptOperator({
  name: "OptionalChaining",
  types: ["MemberExpression", "CallExpression"],
  edits(node, text) {
    if (!node.optional) return [];
    const isMember = node.type === "MemberExpression";
    const mark = tokenAfter(text, isMember ? node.object.end : node.callee.end, "?.");
    const plain = isMember && !node.computed ? "." : "";
    return [swap(text, node, mark, plain, "a missing value throws")];
  },
});
