import { childByField } from "@proctor/syntax";
import { quote } from "../../describe-edit.ts";
import { replace, textOf } from "../../edit.ts";
import type { PythonOperator } from "../operator.ts";
import { hasFaultOfItsOwn, unwrapped } from "../read-nodes.ts";

/** Only for attributes and items: a local set to `None` just crashes the next line that uses it. */
export const storedValue: PythonOperator = {
  name: "AssignmentValue",
  types: ["assignment"],
  edits(node, text) {
    const [target, value] = [childByField(node, "left"), childByField(node, "right")];
    if (!value || (target?.type !== "attribute" && target?.type !== "subscript")) return [];
    if (value.type === "assignment" || hasFaultOfItsOwn(unwrapped(value))) return [];
    const [name, lost] = [quote(textOf(target, text)), quote(textOf(value, text))];
    return [replace(value, "None", `${name} is set to \`None\` instead of ${lost}.`)];
  },
};
