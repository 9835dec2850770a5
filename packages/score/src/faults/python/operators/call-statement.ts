import { removed } from "../../describe-edit.ts";
import { isOffLimits } from "../off-limits.ts";
import type { PythonOperator } from "../operator.ts";
import { statementCall } from "../read-nodes.ts";

export const callStatement: PythonOperator = {
  name: "CallExpression",
  types: ["expression_statement"],
  edits(node, text) {
    const call = statementCall(node);
    return call && !isOffLimits(call, text) ? [removed(text, node, "pass")] : [];
  },
};
