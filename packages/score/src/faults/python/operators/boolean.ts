import { swap } from "../../describe-edit.ts";
import type { PythonOperator } from "../operator.ts";

export const boolean: PythonOperator = {
  name: "BooleanLiteral",
  types: ["true", "false"],
  edits: (node, text) => [swap(text, node, node, node.type === "true" ? "False" : "True")],
};
