import { childByField } from "@proctor/syntax";
import { quote } from "../../describe-edit.ts";
import { replace, textOf } from "../../edit.ts";
import type { PythonOperator } from "../operator.ts";
import { hasFaultOfItsOwn } from "../read-nodes.ts";

export const emptyLoop: PythonOperator = {
  name: "BlockStatement",
  types: ["for_statement"],
  edits(node, text) {
    const items = childByField(node, "right");
    if (!items || hasFaultOfItsOwn(items) || node.children[0]?.type === "async") return [];
    return [replace(items, "[]", `The loop over ${quote(textOf(items, text))} never runs.`)];
  },
};
