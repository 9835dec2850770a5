import type { Node } from "oxc-parser";
import type { Parsed } from "../parsed.ts";

/** An ESTree node, with `parent` set. Parentheses are nodes of their own. */
export type ScriptNode = Node;

export type ScriptNodeOf<Type extends ScriptNode["type"]> = ScriptNode & { type: Type };

export interface ScriptTree extends Parsed<ScriptNode> {
  childrenOf(this: void, node: ScriptNode): ScriptNode[];
}
