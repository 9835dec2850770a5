import type { SourceLines } from "@proctor/core";
import { childByField, type PythonNode } from "@proctor/syntax";
import { textOf } from "../edit.ts";
import type { PythonSite, Span } from "../fault.ts";

const LITERAL = /^(?:None|True|False|-?[\d.]\w*(?:\.\w*)?|[br]?"[^"\n]*"|[br]?'[^'\n]*')$/;

/** The lines whose running reaches an edit of this node, which stands in `statement`. */
export function pythonSite(
  node: PythonNode,
  edit: Span & { replacement: string },
  statement: Span,
  { text, lines }: { text: string; lines: SourceLines },
): PythonSite {
  const linesOf = ({ start, end }: Span): PythonSite => ({
    kind: "python",
    firstLine: lines.positionAt(start).line,
    lastLine: lines.positionAt(end - 1).line,
  });
  const own = linesOf(statement);
  const body = bodyThatTakesLiteral(node, edit, text);
  if (!body || linesOf(body).firstLine <= own.lastLine) return own;
  return { ...linesOf(body), headerLine: own.firstLine };
}

/** One literal default in place of another does nothing when its function is defined. */
function bodyThatTakesLiteral(
  node: PythonNode,
  { start, end, replacement }: Span & { replacement: string },
  text: string,
): PythonNode | undefined {
  const value = node.parent?.type === "unary_operator" ? node.parent : node;
  if (value.field !== "value" || !value.parent?.type.endsWith("default_parameter"))
    return undefined;
  const definition = value.parent.parent?.parent;
  if (definition?.type !== "function_definition" || isInFunction(definition)) return undefined;
  if (start < value.start || end > value.end) return undefined;
  const edited = text.slice(value.start, start) + replacement + text.slice(end, value.end);
  const staysLiteral = LITERAL.test(textOf(value, text)) && LITERAL.test(edited);
  return staysLiteral ? childByField(definition, "body") : undefined;
}

function isInFunction({ parent }: PythonNode): boolean {
  return parent !== undefined && (parent.type === "function_definition" || isInFunction(parent));
}
