import type { ScriptNode } from "@proctor/syntax";
import { returnsInstead } from "../describe-edit.ts";
import { replace, textOf } from "../edit.ts";
import { isOffLimits } from "./off-limits.ts";
import type { ScriptEdit } from "./operator.ts";
import { isComparison, unwrapped } from "./read-nodes.ts";

/** Makes a function's result `undefined`, unless it is as good as that or another fault asks. */
export function dropResult(result: ScriptNode, text: string): ScriptEdit[] {
  const value = unwrapped(result);
  const isNothing = value.type === "Identifier" && value.name === "undefined";
  if (isNothing || hasFaultOfItsOwn(value) || isOffLimits(value)) return [];
  const description = returnsInstead("undefined", textOf(value, text));
  return [{ ...replace(result, "undefined", description), changes: result }];
}

function hasFaultOfItsOwn(value: ScriptNode): boolean {
  if (value.type === "ObjectExpression") return value.properties.length > 0;
  return value.type.endsWith("Literal") || value.type === "ArrayExpression" || isComparison(value);
}
