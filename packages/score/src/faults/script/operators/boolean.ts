import { swap } from "../../describe-edit.ts";
import { scriptOperator } from "../operator.ts";

export const boolean = scriptOperator({
  name: "BooleanLiteral",
  types: ["Literal"],
  edits: (node, text) =>
    typeof node.value === "boolean" ? [swap(text, node, node, String(!node.value))] : [],
});
