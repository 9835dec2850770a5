import type { ScriptNode } from "@proctor/syntax";
import { swap } from "../../describe-edit.ts";
import { skipReasons } from "../../skip-reasons.ts";
import { scriptOperator } from "../operator.ts";
import { calledMethod, dottedName, wrapped } from "../read-nodes.ts";

/** Each returns the kind of value it is called on, so the code still runs without it. */
const DROPPABLE = new Set([
  "charAt",
  "filter",
  "normalize",
  "reverse",
  "slice",
  "sort",
  "substr",
  "substring",
  "toLocaleLowerCase",
  "toLocaleUpperCase",
  "toLowerCase",
  "toReversed",
  "toSorted",
  "toUpperCase",
  "trim",
  "trimEnd",
  "trimStart",
]);

export const methodDrop = scriptOperator({
  name: "MethodExpression",
  types: ["CallExpression"],
  edits(node, text) {
    const called = calledMethod(node);
    if (!called || !DROPPABLE.has(called.method.name) || called.owner.type === "Super") return [];
    const outer = wrapped(node);
    const { parent } = outer;
    // As a statement it is removed whole, and as a callee the rest would gain a `this`.
    if (parent?.type === "ExpressionStatement") return [];
    if (parent?.type === "CallExpression" && parent.callee === outer) return [];

    const edit = swap(text, node, { start: called.owner.end, end: node.end }, "");
    const redundant = called.method.name.startsWith("trim") && ignoresSpaces(parent);
    return [{ ...edit, skipReason: redundant ? skipReasons.noEffect : undefined }];
  },
});

function ignoresSpaces(node: ScriptNode | null | undefined): boolean {
  return (
    node?.type === "CallExpression" &&
    /^(?:Number|(?:Number\.)?parse(?:Int|Float))$/.test(dottedName(node.callee))
  );
}
