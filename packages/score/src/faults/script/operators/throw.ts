import { removed } from "../../describe-edit.ts";
import { scriptOperator } from "../operator.ts";
import { isWholeFunctionBody } from "../read-nodes.ts";

export const throwStatement = scriptOperator({
  name: "ThrowStatement",
  types: ["ThrowStatement"],
  edits(node, text) {
    if (isWholeFunctionBody(node)) return [];
    const shown = { start: node.start, end: node.argument.end };
    return [{ ...removed(text, shown, ";", "the error is never thrown"), end: node.end }];
  },
});
