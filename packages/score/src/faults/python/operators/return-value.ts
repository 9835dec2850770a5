import { returnsInstead } from "../../describe-edit.ts";
import { replace, textOf } from "../../edit.ts";
import type { PythonOperator } from "../operator.ts";
import { hasFaultOfItsOwn, unwrapped } from "../read-nodes.ts";

export const returnValue: PythonOperator = {
  name: "ReturnValue",
  types: ["return_statement", "lambda"],
  edits(node, text) {
    const result = node.children.at(-1);
    if (!result?.named) return [];
    const value = unwrapped(result);
    // A comparison is forced false, which asks the same.
    if (hasFaultOfItsOwn(value) || value.type === "comparison_operator") return [];
    return [replace(result, "None", returnsInstead("None", textOf(value, text)))];
  },
};
