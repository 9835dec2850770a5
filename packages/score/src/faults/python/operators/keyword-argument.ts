import { childByField } from "@proctor/syntax";
import { quote } from "../../describe-edit.ts";
import { replace, textOf } from "../../edit.ts";
import type { PythonOperator } from "../operator.ts";
import { hasFaultOfItsOwn, nextSibling } from "../read-nodes.ts";

export const keywordArgument: PythonOperator = {
  name: "ArgumentRemoval",
  types: ["keyword_argument"],
  edits(node, text) {
    const value = childByField(node, "value");
    if (!value || node.parent?.field !== "arguments" || hasFaultOfItsOwn(value)) return [];
    const next = nextSibling(node);
    const following = next?.type === "," ? nextSibling(next) : next;
    const span = { start: node.start, end: following?.start ?? node.end };
    return [replace(span, "", `The argument ${quote(textOf(node, text))} was left out.`)];
  },
};
