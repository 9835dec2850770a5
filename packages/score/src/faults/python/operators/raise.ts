import { removed } from "../../describe-edit.ts";
import { textOf } from "../../edit.ts";
import type { PythonOperator } from "../operator.ts";

export const raise: PythonOperator = {
  name: "RaiseStatement",
  types: ["raise_statement"],
  edits(node, text) {
    // This is how a method is declared abstract.
    const isStub =
      node.parent?.parent?.type === "function_definition" &&
      /^raise\s+NotImplementedError\b/.test(textOf(node, text));
    return isStub ? [] : [removed(text, node, "pass", "the error is never raised")];
  },
};
