import { swap } from "../../describe-edit.ts";
import { nextNumber } from "../../next-number.ts";
import { scriptOperator } from "../operator.ts";

export const number = scriptOperator({
  name: "NumberLiteral",
  types: ["Literal"],
  edits(node, text) {
    const { value } = node;
    if (typeof value === "bigint") return [swap(text, node, node, `${value + 1n}n`)];
    const next = typeof value === "number" ? nextNumber(value) : undefined;
    return next ? [swap(text, node, node, next)] : [];
  },
});
