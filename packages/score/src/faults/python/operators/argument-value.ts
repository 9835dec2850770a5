import type { PythonNode } from "@proctor/syntax";
import { swap } from "../../describe-edit.ts";
import type { PythonOperator } from "../operator.ts";
import { argumentsOf, calleeName, statementCall } from "../read-nodes.ts";

const REFERENCES = new Set(["identifier", "attribute", "subscript"]);

/**
 * Only where a test could miss it: what a call made for its effect is given, and the fallback of
 * `get`. Where a result is used, `None` nearly always just crashes.
 */
export const argumentValue: PythonOperator = {
  name: "ArgumentValue",
  types: ["call"],
  edits(node, text) {
    const all = argumentsOf(node);
    const isLookUp = all.length === 2 && calleeName(node, text).endsWith(".get");
    if (!isLookUp && !isMadeForEffect(node)) return [];
    return all
      .slice(isLookUp ? 1 : 0)
      .filter(({ type }) => REFERENCES.has(type))
      .map((argument) => swap(text, node, argument, "None"));
  },
};

function isMadeForEffect(call: PythonNode): boolean {
  const statement = call.parent?.type === "await" ? call.parent.parent : call.parent;
  return statement?.type === "expression_statement" && statementCall(statement) === call;
}
