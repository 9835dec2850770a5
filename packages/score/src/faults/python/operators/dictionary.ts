import { swap } from "../../describe-edit.ts";
import type { PythonOperator } from "../operator.ts";
import { hasItems } from "../read-nodes.ts";

export const dictionary: PythonOperator = {
  name: "ObjectLiteral",
  types: ["dictionary"],
  edits: (node, text) => (hasItems(node) ? [swap(text, node, node, "{}")] : []),
};
