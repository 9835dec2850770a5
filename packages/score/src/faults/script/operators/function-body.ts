import { replace } from "../../edit.ts";
import { scriptOperator } from "../operator.ts";
import { canBeEmptied } from "../read-nodes.ts";
import { scopeName } from "../scope-name.ts";
import { quote } from "../../describe-edit.ts";

export const functionBody = scriptOperator({
  name: "BlockStatement",
  types: ["BlockStatement"],
  edits(node) {
    if (!canBeEmptied(node) || node.body.length === 0) return [];
    const name = node.parent && scopeName(node.parent);
    const description = `The body of ${name ? quote(name) : "this function"} was emptied.`;
    return [replace(node, "{}", description)];
  },
});
