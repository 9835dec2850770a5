import { accumulationSwaps } from "../../operator-swaps.ts";
import type { PythonOperator } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

export const accumulation: PythonOperator = {
  name: "AssignmentOperator",
  types: ["augmented_assignment"],
  edits: (node, text) => swapOperator(node, text, accumulationSwaps),
};
