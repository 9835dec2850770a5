import { childByField, type PythonNode } from "@proctor/syntax";
import { swap } from "../../describe-edit.ts";
import { skipReasons } from "../../skip-reasons.ts";
import type { PythonOperator } from "../operator.ts";
import { argumentsOf, calleeName, dottedName } from "../read-nodes.ts";

/** Each returns the kind of value it is called on, so the code still runs without it. */
const DROPPABLE = new Set([
  "capitalize",
  "casefold",
  "copy",
  "lower",
  "lstrip",
  "removeprefix",
  "removesuffix",
  "rstrip",
  "strip",
  "swapcase",
  "title",
  "upper",
]);

export const methodDrop: PythonOperator = {
  name: "MethodExpression",
  types: ["call"],
  edits(node, text) {
    const callee = childByField(node, "function");
    if (callee?.type !== "attribute" || node.parent?.type === "expression_statement") return [];
    const owner = childByField(callee, "object");
    const method = dottedName(childByField(callee, "attribute"), text);
    if (!owner || !DROPPABLE.has(method)) return [];
    const isBare = argumentsOf(node).length === 0;
    // With an argument these are functions of a module, such as `shutil.copy`.
    if (!isBare && !/strip|remove/.test(method)) return [];

    const edit = swap(text, node, { start: owner.end, end: node.end }, "");
    const redundant = isBare && method.endsWith("strip") && spacesAreIgnored(node, text);
    return [{ ...edit, skipReason: redundant ? skipReasons.noEffect : undefined }];
  },
};

/** As in `int(text.strip())` and `text.strip().split()`. */
function spacesAreIgnored({ parent }: PythonNode, text: string): boolean {
  const call = parent?.parent;
  if (call?.type !== "call") return false;
  const name = calleeName(call, text);
  if (parent?.type === "argument_list") return name === "int" || name === "float";
  return name === ".split" && argumentsOf(call).length === 0;
}
