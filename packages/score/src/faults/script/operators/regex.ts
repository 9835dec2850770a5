import type { ScriptNode } from "@proctor/syntax";
import { swapInLiteral } from "../../describe-edit.ts";
import { textOf } from "../../edit.ts";
import { regexEdits } from "../../regex-edits.ts";
import { scriptOperator, type ScriptEdit } from "../operator.ts";

const FLAG_CONSEQUENCES = new Map([
  ["i", "letter case matters"],
  ["g", "only the first match counts"],
]);

export const regex = scriptOperator({
  name: "Regex",
  types: ["Literal"],
  edits(node, text) {
    if (!("regex" in node)) return [];
    const { pattern, flags } = node.regex;
    // With the `v` flag classes nest and hold strings, which cannot always be negated.
    const edits = flags.includes("v") && pattern.includes("[") ? [] : regexEdits(pattern, "script");
    const offset = node.start + 1;
    return [
      ...edits.map(({ start, end, replacement, consequence }) => {
        const part = { start: offset + start, end: offset + end };
        return swapInLiteral(text, node, part, replacement, consequence);
      }),
      ...droppedFlags(node, text),
    ];
  },
});

function droppedFlags(node: ScriptNode, text: string): ScriptEdit[] {
  const flagsStart = node.start + textOf(node, text).lastIndexOf("/") + 1;
  const flags = text.slice(flagsStart, node.end);
  return [...FLAG_CONSEQUENCES].flatMap(([flag, consequence]) => {
    if (!flags.includes(flag)) return [];
    const start = flagsStart + flags.indexOf(flag);
    return [swapInLiteral(text, node, { start, end: start + 1 }, "", consequence)];
  });
}
