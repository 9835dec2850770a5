import { swap } from "../../describe-edit.ts";
import type { PythonOperator } from "../operator.ts";
import { hasItems } from "../read-nodes.ts";

/** In these, brackets hold names to bind or delete. */
const TARGET_HOLDERS = new Set(["as_pattern_target", "delete_statement"]);

export const list: PythonOperator = {
  name: "ArrayDeclaration",
  types: ["list", "set"],
  edits(node, text) {
    if (!hasItems(node) || TARGET_HOLDERS.has(node.parent?.type ?? "")) return [];
    return [swap(text, node, node, node.type === "list" ? "[]" : "set()")];
  },
};
