import { swapInLiteral } from "../../describe-edit.ts";
import { regexEdits } from "../../regex-edits.ts";
import { scriptOperator } from "../operator.ts";
import { dottedName } from "../read-nodes.ts";

export const regexConstructor = scriptOperator({
  name: "Regex",
  types: ["NewExpression", "CallExpression"],
  edits(node, text) {
    const [literal, flags] = node.arguments;
    if (literal?.type !== "Literal" || typeof literal.value !== "string") return [];
    if (dottedName(node.callee) !== "RegExp") return [];
    if (flags && (flags.type !== "Literal" || String(flags.value).includes("v"))) return [];

    // Places in the pattern can be found in the source only if its one escape is a doubled backslash.
    const pattern = literal.value;
    const written = (part: string): string => part.replaceAll("\\", "\\\\");
    if (written(pattern) !== text.slice(literal.start + 1, literal.end - 1)) return [];
    const offsetOf = (index: number): number =>
      literal.start + 1 + written(pattern.slice(0, index)).length;
    return regexEdits(pattern, "script").map(({ start, end, replacement, consequence }) => ({
      ...swapInLiteral(
        text,
        literal,
        { start: offsetOf(start), end: offsetOf(end) },
        replacement,
        consequence,
      ),
      changes: literal,
    }));
  },
});
