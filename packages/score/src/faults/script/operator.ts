import type { ScriptNode, ScriptNodeOf } from "@proctor/syntax";
import type { Edit } from "../edit.ts";

export interface ScriptEdit extends Edit {
  /** The smallest node whose meaning the edit changes, if that is not the node it was asked about. */
  changes?: ScriptNode;
}

export interface ScriptOperator<Type extends ScriptNode["type"] = ScriptNode["type"]> {
  /** Stryker's name where it has the same kind, so that its disable comments work. */
  name: string;
  types: readonly Type[];
  edits(node: ScriptNodeOf<Type>, text: string): ScriptEdit[];
}

/** Lets `edits` take just the node types that the operator asks for. */
export function scriptOperator<Type extends ScriptNode["type"]>(
  operator: ScriptOperator<Type>,
): ScriptOperator {
  return operator;
}
