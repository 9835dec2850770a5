import { swap } from "../../describe-edit.ts";
import { textOf } from "../../edit.ts";
import { skipReasons } from "../../skip-reasons.ts";
import type { PythonOperator } from "../operator.ts";

export const sign: PythonOperator = {
  name: "UnaryOperator",
  types: ["unary_operator"],
  edits(node, text) {
    const [operator, argument] = node.children;
    if (!operator || !argument) return [];
    const edit = swap(text, node, operator, operator.type === "+" ? "-" : "");
    const isZero = operator.type !== "~" && textOf(argument, text) === "0";
    return [{ ...edit, skipReason: isZero ? skipReasons.noEffect : undefined }];
  },
};
