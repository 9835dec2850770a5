import { BOTH, EITHER, swaps } from "../../operator-swaps.ts";
import type { PythonOperator } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

const logicalSwaps = swaps({ and: ["or", EITHER], or: ["and", BOTH] });

export const logical: PythonOperator = {
  name: "LogicalOperator",
  types: ["boolean_operator"],
  edits: (node, text) => swapOperator(node, text, logicalSwaps),
};
