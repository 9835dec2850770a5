import type { ScriptNode } from "@proctor/syntax";
import { swap } from "../../describe-edit.ts";
import { replace, textOf } from "../../edit.ts";
import { scriptOperator } from "../operator.ts";
import { tokenAfter } from "../read-nodes.ts";

export const nullish = scriptOperator({
  name: "LogicalOperator",
  types: ["LogicalExpression"],
  edits(node, text) {
    if (!isNullish(node)) return [];
    const operator = tokenAfter(text, node.left.end, "??");
    const edit = swap(text, node, operator, "&&", "the fallback replaces a value that is present");
    if (!isNullish(node.left) && !isNullish(node.parent)) return [edit];

    // `??` and `&&` may not be mixed without parentheses.
    const left = isNullish(node.left) ? `(${textOf(node.left, text)})` : textOf(node.left, text);
    const both = `${left} && ${textOf(node.right, text)}`;
    return [replace(node, isNullish(node.parent) ? `(${both})` : both, edit.description)];
  },
});

function isNullish(node: ScriptNode | null | undefined): boolean {
  return node?.type === "LogicalExpression" && node.operator === "??";
}
