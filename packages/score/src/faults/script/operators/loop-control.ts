import type { ScriptNode } from "@proctor/syntax";
import { swap } from "../../describe-edit.ts";
import { loopControlSwaps } from "../../operator-swaps.ts";
import { scriptOperator } from "../operator.ts";
import { loopBody } from "../read-nodes.ts";

export const loopControl = scriptOperator({
  name: "LoopControl",
  types: ["BreakStatement", "ContinueStatement"],
  edits(node, text) {
    const keyword = node.type === "BreakStatement" ? "break" : "continue";
    const entry = loopControlSwaps.get(keyword);
    if (!entry || node.label || !isDirectlyInLoop(node)) return [];
    const word = { start: node.start, end: node.start + keyword.length };
    return [swap(text, word, word, ...entry)];
  },
});

/** Inside a `switch`, `break` leaves the switch and not the loop. */
function isDirectlyInLoop({ parent }: ScriptNode): boolean {
  if (!parent || parent.type === "SwitchStatement") return false;
  return loopBody(parent) !== undefined || isDirectlyInLoop(parent);
}
