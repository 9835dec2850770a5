import { swap } from "../../describe-edit.ts";
import { scriptOperator } from "../operator.ts";

export const array = scriptOperator({
  name: "ArrayDeclaration",
  types: ["ArrayExpression"],
  edits: (node, text) => [swap(text, node, node, node.elements.length > 0 ? "[]" : '["changed"]')],
});
