import { swap } from "../../describe-edit.ts";
import { textOf } from "../../edit.ts";
import { nextNumber } from "../../next-number.ts";
import type { PythonOperator } from "../operator.ts";

/** Python refuses very long decimal integers, which a hexadecimal one could turn into. */
const INTEGER = /^(?:\d{1,999}|0x[\da-f]{1,999}|0o[0-7]{1,999}|0b[01]{1,999})$/i;

/** A number alone tells the reader nothing, so these are quoted around it. */
const GIVES_CONTEXT = /(?:_operator|_argument|_parameter|assignment|subscript|pair)$/;

export const number: PythonOperator = {
  name: "NumberLiteral",
  types: ["integer", "float"],
  edits(node, text) {
    const shown = node.parent && GIVES_CONTEXT.test(node.parent.type) ? node.parent : node;
    const digits = textOf(node, text).replaceAll("_", "");
    if (INTEGER.test(digits)) return [swap(text, shown, node, String(BigInt(digits) + 1n))];
    if (node.type === "integer" || /j$/i.test(digits)) return [];
    const next = nextNumber(Number(digits));
    return next ? [swap(text, shown, node, /^\d+$/.test(next) ? `${next}.0` : next)] : [];
  },
};
