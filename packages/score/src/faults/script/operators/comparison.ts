import { replace, textOf } from "../../edit.ts";
import { comparisonSwaps } from "../../operator-swaps.ts";
import { scriptOperator, type ScriptEdit } from "../operator.ts";
import { swapOperator } from "../swap-operator.ts";

const WINDOW = 200;
const CLOSES_TYPE_ARGUMENTS = /^[\w$\s.,[\]"']*>[ \t]*[(`\r\n]/;
const OPENS_TYPE_ARGUMENTS = /<[\w$\s.,[\]"']*$/;

export const comparison = scriptOperator({
  name: "EqualityOperator",
  types: ["BinaryExpression"],
  edits: (node, text) =>
    swapOperator(node, text, comparisonSwaps).map((edit) => {
      // In `a as T < b`, the `<` would open the type arguments of `T`.
      if (edit.replacement === "<" && /^TS(?:As|Satisfies)Expression$/.test(node.left.type)) {
        const span = { start: node.start, end: edit.end };
        return replace(span, `(${textOf(node.left, text)}) <`, edit.description);
      }
      if (!couldReadAsTypeArguments(edit, text)) return edit;
      const [left, right] = [text.slice(node.start, edit.start), text.slice(edit.end, node.end)];
      return replace(node, `(${left}${edit.replacement}${right})`, edit.description);
    }),
});

/** TypeScript reads `f(a < b, c > (d))` as a call of `a<b, c>`. */
function couldReadAsTypeArguments({ start, end, replacement }: ScriptEdit, text: string): boolean {
  const after = text.slice(end, end + WINDOW);
  if (replacement === "<") return CLOSES_TYPE_ARGUMENTS.test(after);
  const before = text.slice(Math.max(0, start - WINDOW), start);
  return (
    replacement === ">" &&
    CLOSES_TYPE_ARGUMENTS.test(`>${after}`) &&
    OPENS_TYPE_ARGUMENTS.test(before)
  );
}
