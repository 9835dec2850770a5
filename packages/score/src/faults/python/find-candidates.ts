import type { SourceLines } from "@proctor/core";
import { childByField, parsePython, type PythonNode, type Unparsed } from "@proctor/syntax";
import { byNodeType, textOf, type Candidate, type FileCandidates } from "../edit.ts";
import type { SourceFile, Span } from "../fault.ts";
import { changesScope } from "./changes-scope.ts";
import { noiseReason } from "./noise.ts";
import { isOffLimits } from "./off-limits.ts";
import { pythonOperators } from "./operators/index.ts";
import { applyPragmas } from "./pragmas.ts";
import { pythonSite } from "./python-site.ts";
import { statementSpan } from "./statement-span.ts";

const operatorsFor = byNodeType(pythonOperators);

export async function findPythonCandidates(
  { text }: SourceFile,
  lines: SourceLines,
): Promise<FileCandidates | Unparsed> {
  const tree = await parsePython(text);
  if ("problem" in tree) return tree;
  const candidates: Candidate[] = [];

  const visit = (node: PythonNode, outer: string | undefined, outerStatement: Span): void => {
    if (!node.named || isOffLimits(node, text)) return;
    const name = scopeName(node, text);
    const enclosing = name && outer ? `${outer}.${name}` : (name ?? outer);
    const statement = statementSpan(node) ?? outerStatement;

    for (const operator of operatorsFor.get(node.type) ?? []) {
      for (const edit of operator.edits(node, text)) {
        if (changesScope(node, edit)) continue;
        const skipReason = noiseReason(node, operator.name, text) ?? edit.skipReason;
        const site = pythonSite(node, edit, statement, { text, lines });
        candidates.push({
          ...edit,
          operator: operator.name,
          enclosing,
          subject: node,
          site,
          skipReason,
        });
      }
    }
    for (const child of node.children) visit(child, enclosing, statement);
  };

  visit(tree.root, undefined, tree.root);
  candidates.sort((a, b) => a.start - b.start);
  applyPragmas(candidates, tree, text, lines);
  return { candidates, comments: tree.comments, loops: [] };
}

/** Decorators belong to what they decorate. */
function scopeName(node: PythonNode, text: string): string | undefined {
  if (!node.type.endsWith("_definition") || node.field === "definition") return undefined;
  const name = childByField(childByField(node, "definition") ?? node, "name");
  return name && textOf(name, text);
}
