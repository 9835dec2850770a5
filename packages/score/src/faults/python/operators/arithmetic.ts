import { arithmeticSwaps } from "../../operator-swaps.ts";
import type { PythonOperator } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

export const arithmetic: PythonOperator = {
  name: "ArithmeticOperator",
  types: ["binary_operator"],
  edits: (node, text) => swapOperator(node, text, arithmeticSwaps),
};
