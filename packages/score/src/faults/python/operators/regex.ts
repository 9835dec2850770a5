import { childByField, type PythonNode } from "@proctor/syntax";
import { swapInLiteral } from "../../describe-edit.ts";
import { textOf, type Edit } from "../../edit.ts";
import { regexEdits } from "../../regex-edits.ts";
import { skipReasons } from "../../skip-reasons.ts";
import type { PythonOperator } from "../operator.ts";
import { impliedAnchors } from "../implied-anchors.ts";
import { calleeName, isString, stringParts } from "../read-nodes.ts";

const TAKES_A_PATTERN =
  /^(?:re|regex)\.(?:compile|search|match|fullmatch|split|findall|finditer|subn?)$/;

/** A verbose pattern holds comments, where an edit would change nothing. */
const VERBOSE = /\b(?:re|regex)\.(?:X|VERBOSE)\b|\(\?[a-z]*x/;

export const regex: PythonOperator = {
  name: "Regex",
  types: ["call"],
  edits(node, text) {
    if (!TAKES_A_PATTERN.test(calleeName(node, text))) return [];
    const literal = childByField(node, "arguments")?.children[1];
    if (!literal || !isString(literal) || VERBOSE.test(textOf(node, text))) return [];
    const characters = patternCharacters(literal, text);
    const pattern = characters.map(({ start }) => text.charAt(start)).join("");
    const implied = impliedAnchors(node, text);

    return regexEdits(pattern, "python").flatMap((edit): Edit[] => {
      const [first, last] = [characters[edit.start], characters[edit.end - 1]];
      if (!first || !last || first.part !== last.part) return [];
      // Quote marks that meet could close the string.
      if (/^["']{2}$/.test(text.charAt(first.start - 1) + text.charAt(last.end))) return [];
      const redundant =
        (edit.anchor === "start" && implied.start && edit.start === 0) ||
        (edit.anchor === "end" && implied.end && edit.end === pattern.length);
      const part = { start: first.start, end: last.end };
      return [
        {
          ...swapInLiteral(text, literal, part, edit.replacement, edit.consequence),
          skipReason: redundant ? skipReasons.noEffect : undefined,
        },
      ];
    });
  },
};

/** Where each character of the pattern is written. An f-string's pattern cannot be known. */
function patternCharacters(
  literal: PythonNode,
  text: string,
): { start: number; end: number; part: PythonNode }[] {
  const parts = stringParts(literal);
  const prefixOf = (part: PythonNode): string => /^\w*/.exec(textOf(part, text))?.[0] ?? "";
  if (parts.some((part) => /[ft]/i.test(prefixOf(part)))) return [];

  return parts.flatMap((part) => {
    const from = part.children[0]?.end ?? part.end;
    const content = text.slice(from, part.children.at(-1)?.start);
    const character = /r/i.test(prefixOf(part)) ? /[^]/g : /\\\\|[^]/g;
    return [...content.matchAll(character)].map(({ 0: written, index }) => ({
      start: from + index,
      end: from + index + written.length,
      part,
    }));
  });
}
