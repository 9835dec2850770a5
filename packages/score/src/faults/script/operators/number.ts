import { swap } from "../../describe-edit.ts";
import { nextNumber } from "../../next-number.ts";
import { scriptOperator } from "../operator.ts";

/** A number alone tells the reader nothing, so these are quoted around it. */
const GIVES_CONTEXT =
  /^(?:(?:Assignment|Binary|Call|Member)Expression|Property|VariableDeclarator)$/;

export const number = scriptOperator({
  name: "NumberLiteral",
  types: ["Literal"],
  edits(node, text) {
    const { value, parent } = node;
    const shown = parent && GIVES_CONTEXT.test(parent.type) ? parent : node;
    if (typeof value === "bigint") return [swap(text, shown, node, `${value + 1n}n`)];
    const next = typeof value === "number" ? nextNumber(value) : undefined;
    return next ? [swap(text, shown, node, next)] : [];
  },
});
