import { childByField } from "@proctor/syntax";
import { swap } from "../../describe-edit.ts";
import type { PythonOperator } from "../operator.ts";

/** Asks whether a test depends on a value starting out as `None`. */
export const noneValue: PythonOperator = {
  name: "AssignmentValue",
  types: ["assignment"],
  edits(node, text) {
    const value = childByField(node, "right");
    return value?.type === "none" ? [swap(text, node, value, '""')] : [];
  },
};
