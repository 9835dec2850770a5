import { became } from "../../describe-edit.ts";
import { replace, textOf } from "../../edit.ts";
import type { PythonOperator } from "../operator.ts";
import { argumentsOf, calleeName } from "../read-nodes.ts";

const DROPPABLE = new Set(["abs", "reversed", "round", "sorted"]);
const NOT_A_VALUE = /^(?:keyword_argument|generator_expression|list_splat|dictionary_splat)$/;
const NEEDS_NO_PARENTHESES = new Set(["identifier", "attribute", "call", "subscript"]);

export const functionDrop: PythonOperator = {
  name: "MethodExpression",
  types: ["call"],
  edits(node, text) {
    if (!DROPPABLE.has(calleeName(node, text))) return [];
    const [value] = argumentsOf(node);
    if (!value || NOT_A_VALUE.test(value.type)) return [];
    const kept = textOf(value, text);
    const isBare = NEEDS_NO_PARENTHESES.has(value.type) && !/[\r\n]/.test(kept);
    return [replace(node, isBare ? kept : `(${kept})`, became(textOf(node, text), kept))];
  },
};
