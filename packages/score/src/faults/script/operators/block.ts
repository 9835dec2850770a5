import type { ScriptNode } from "@proctor/syntax";
import { replace, textOf } from "../../edit.ts";
import { scriptOperator } from "../operator.ts";

/** Only blocks with no condition to force: emptying the others would ask the same question twice. */
export const block = scriptOperator({
  name: "BlockStatement",
  types: ["BlockStatement"],
  edits(node, text) {
    const role = roleOf(node);
    if (!role || node.body.length === 0) return [];
    // A `var` declares its name for the whole function, even where its block never runs.
    if (/\bvar\b/.test(textOf(node, text))) return [];
    return [replace(node, "{}", `${role} was emptied.`)];
  },
});

function roleOf(node: ScriptNode): string | undefined {
  switch (node.parent?.type) {
    case "ForInStatement":
    case "ForOfStatement":
      return "The loop's body";
    case "CatchClause":
      return "The `catch` block";
    case "TryStatement":
      return node.parent.finalizer === node ? "The `finally` block" : "The `try` block";
    default:
      return undefined;
  }
}
