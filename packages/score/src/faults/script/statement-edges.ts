import type { ScriptNode } from "@proctor/syntax";
import type { Edit } from "../edit.ts";
import { tokenAfter, wrapped } from "./read-nodes.ts";

const CONTINUES_A_LINE = /^(?:[([`/<*]|\+(?!\+)|-(?!-))/;
const NOT_AN_EXPRESSION_HERE = /^(?:\{|(?:function|class|async|let)\b)/;
const LOOKAHEAD = 10;

/**
 * True when an edit at the very start or end of a statement could change how the code around it
 * is read: joined to a neighbour that has no semicolon, or taken for a block or a declaration.
 */
export function disturbsStatementEdge(node: ScriptNode, edit: Edit, text: string): boolean {
  return disturbsStart(node, edit, text) || disturbsEnd(node, edit, text);
}

function disturbsStart(node: ScriptNode, edit: Edit, text: string): boolean {
  const head = edit.replacement || text.slice(edit.end, edit.end + LOOKAHEAD);
  const joins = CONTINUES_A_LINE.test(head) && head[0] !== text[edit.start];
  if (node.type === "BlockStatement" || !(joins || NOT_AN_EXPRESSION_HERE.test(head))) return false;

  let outer: ScriptNode = node;
  while (outer.parent?.start === edit.start && outer.type !== "ExpressionStatement") {
    outer = outer.parent;
  }
  if (outer.start !== edit.start) return false;
  if (outer.type === "ExpressionStatement") return true;
  const context = outer.parent?.type;
  return (
    !joins && (context === "ArrowFunctionExpression" || context === "ExportDefaultDeclaration")
  );
}

function disturbsEnd(node: ScriptNode, edit: Edit, text: string): boolean {
  if (/(?:[;}]|\+\+|--)$/.test(edit.replacement) || node.end !== edit.end) return false;
  return endsOnlyByItsForm(node, node.end, text);
}

/**
 * True when the statement around a node ends along with it, with no semicolon, and the next line would
 * continue any ordinary expression. It is only a last `++` or `=> {}` that keeps them apart.
 */
export function endsOnlyByItsForm(node: ScriptNode, siteEnd: number, text: string): boolean {
  const end = Math.max(siteEnd, wrapped(node).end);
  const { start } = tokenAfter(text, end, "");
  if (!CONTINUES_A_LINE.test(text.slice(start, start + 2))) return false;

  for (let outer = node.parent; outer && outer.end <= end; outer = outer.parent) {
    if (/(?:Statement|Declaration|Definition)$/.test(outer.type)) return true;
  }
  return false;
}
