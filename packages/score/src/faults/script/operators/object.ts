import { swap } from "../../describe-edit.ts";
import { scriptOperator } from "../operator.ts";

export const object = scriptOperator({
  name: "ObjectLiteral",
  types: ["ObjectExpression"],
  edits: (node, text) => (node.properties.length > 0 ? [swap(text, node, node, "{}")] : []),
});
