import { comparisonSwaps, REVERSED, swaps } from "../../operator-swaps.ts";
import type { PythonOperator } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

const pythonComparisonSwaps = swaps({
  ...Object.fromEntries(comparisonSwaps),
  in: ["not in", REVERSED],
  "not in": ["in", REVERSED],
  is: ["is not", REVERSED],
  "is not": ["is", REVERSED],
});

export const comparison: PythonOperator = {
  name: "EqualityOperator",
  types: ["comparison_operator"],
  edits: (node, text) => swapOperator(node, text, pythonComparisonSwaps),
};
