import { childByField } from "@proctor/syntax";
import { quote } from "../../describe-edit.ts";
import { replace } from "../../edit.ts";
import type { PythonOperator } from "../operator.ts";

/** A false guard drops a case and keeps the names it binds. One that has a guard is a condition. */
export const matchCase: PythonOperator = {
  name: "ConditionalExpression",
  types: ["case_clause"],
  edits(node, text) {
    const colon = node.children.find(({ type }) => type === ":");
    if (!colon || childByField(node, "guard")) return [];
    const header = quote(text.slice(node.start, colon.start));
    return [replace(colon, " if False:", `${header} never matches.`)];
  },
};
