import { swap } from "../../describe-edit.ts";
import { textOf } from "../../edit.ts";
import type { PythonOperator } from "../operator.ts";
import { stringParts, wrapped } from "../read-nodes.ts";

export const string: PythonOperator = {
  name: "StringLiteral",
  types: ["string", "concatenated_string"],
  edits(node, text) {
    if (node.parent?.type === "concatenated_string" || wrapped(node).field === "key") return [];
    const parts = stringParts(node);
    const opening = parts[0]?.children[0];
    if (!opening) return [];

    // Before Python 3.12, a string inside an f-string must keep to its own quote marks.
    const start = textOf(opening, text);
    const prefix = /[bt]/i.exec(start)?.[0].toLowerCase() ?? "";
    const marks = start.replace(/^\w+/, "");
    const isEmpty = parts.every(({ children }) => children.length === 2);
    return [swap(text, node, node, `${prefix}${marks}${isEmpty ? "changed" : ""}${marks}`)];
  },
};
