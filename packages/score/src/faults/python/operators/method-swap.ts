import { childByField } from "@proctor/syntax";
import { swap } from "../../describe-edit.ts";
import { textOf } from "../../edit.ts";
import { opposites } from "../../operator-swaps.ts";
import type { PythonOperator } from "../operator.ts";
import { argumentsOf } from "../read-nodes.ts";

const ANY_CALLEE: [string, string][] = [
  ["min", "max"],
  ["any", "all"],
  ["floor", "ceil"],
];
const FUNCTIONS = opposites(ANY_CALLEE).set("deepcopy", "copy");
const METHODS = opposites([
  ...ANY_CALLEE,
  ["startswith", "endswith"],
  ["lower", "upper"],
  ["lstrip", "rstrip"],
  ["ljust", "rjust"],
  ["find", "rfind"],
  ["partition", "rpartition"],
  ["removeprefix", "removesuffix"],
]).set("deepcopy", "copy");

/** These two differ only when the number of splits is limited. */
const SPLITS = opposites([["split", "rsplit"]]);

export const methodSwap: PythonOperator = {
  name: "MethodExpression",
  types: ["call"],
  edits(node, text) {
    const callee = childByField(node, "function");
    const isMethod = callee?.type === "attribute";
    const name = isMethod ? childByField(callee, "attribute") : callee;
    if (name?.type !== "identifier") return [];
    const word = textOf(name, text);
    const isLimited =
      isMethod && argumentsOf(node).length === 2 && !textOf(node, text).startsWith("re.");
    const opposite = (isMethod ? METHODS : FUNCTIONS).get(word) ?? (isLimited && SPLITS.get(word));
    return opposite ? [swap(text, node, name, opposite)] : [];
  },
};
