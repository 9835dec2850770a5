import type { ScriptNode } from "@proctor/syntax";
import type { SwitchSite } from "../fault.ts";
import { unwrapped, wrapped } from "./read-nodes.ts";

/** The smallest place at or around a changed node where a switch alters nothing by being there. */
export function switchSite(changed: ScriptNode): SwitchSite {
  const { start, end, type } = changed;
  if (type === "BlockStatement" && changed.parent?.type.includes("Function")) {
    return { kind: "body", start, end };
  }
  if (type.endsWith("Statement")) return { kind: "statement", start, end };
  const wider = widerSite(changed);
  return wider ? switchSite(wider) : { kind: "expression", start, end };
}

function widerSite(node: ScriptNode): ScriptNode | undefined {
  const chain = optionalChainAround(node);
  if (chain) return chain;

  // A property that is called, deleted or assigned is a reference; a switch would make it a value.
  const { type } = unwrapped(node);
  if (type !== "MemberExpression" && type !== "ChainExpression") return undefined;
  const outer = wrapped(node);
  const { parent } = outer;
  const isReference =
    (parent?.type === "CallExpression" && parent.callee === outer) ||
    (parent?.type === "TaggedTemplateExpression" && parent.tag === outer) ||
    (parent?.type === "UnaryExpression" && parent.operator === "delete");
  return isReference ? parent : undefined;
}

/** Parentheses in the middle of `a?.b().c` would stop it from short-circuiting. */
function optionalChainAround(node: ScriptNode): ScriptNode | undefined {
  const { parent } = node;
  if (parent?.type === "ChainExpression") return parent;
  const isLink =
    (parent?.type === "MemberExpression" && parent.object === node) ||
    (parent?.type === "CallExpression" && parent.callee === node) ||
    parent?.type === "TSNonNullExpression";
  return isLink ? optionalChainAround(parent) : undefined;
}
