import { bitwiseSwaps } from "../../operator-swaps.ts";
import type { PythonOperator } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

export const bitwise: PythonOperator = {
  name: "BitwiseOperator",
  types: ["binary_operator"],
  // `int | None` is a type, even outside an annotation.
  edits: (node, text) =>
    node.children.some(({ type }) => type === "none") ? [] : swapOperator(node, text, bitwiseSwaps),
};
