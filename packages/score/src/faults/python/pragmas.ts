import type { SourceLines } from "@proctor/core";
import type { Parsed, PythonNode } from "@proctor/syntax";
import { textOf, type Candidate } from "../edit.ts";
import { skipReasons } from "../skip-reasons.ts";
import { statementSpan } from "./statement-span.ts";

const PRAGMA = /#\s*pragma:[^#]*?\bno mutate\b[:\s]*(block\b|start\b|end\b)?/i;

type LineRange = [first: number, last: number];

/** Marks the candidates, given in source order, that `# pragma: no mutate` switches off. */
export function applyPragmas(
  candidates: readonly Candidate[],
  tree: Parsed<PythonNode>,
  text: string,
  lines: SourceLines,
): void {
  const ranges = disabledRanges(tree, text, lines).sort(([a], [b]) => b - a);
  if (ranges.length === 0) return;
  let disabledThrough = 0;
  for (const candidate of candidates) {
    const { line } = lines.positionAt(candidate.start);
    for (let next = ranges.at(-1); next && next[0] <= line; next = ranges.at(-1)) {
      disabledThrough = Math.max(disabledThrough, next[1]);
      ranges.pop();
    }
    if (line <= disabledThrough) candidate.skipReason = skipReasons.disabled;
  }
}

function disabledRanges(
  { root, comments }: Parsed<PythonNode>,
  text: string,
  lines: SourceLines,
): LineRange[] {
  const lineAt = (offset: number): number => lines.positionAt(offset).line;
  const pragmas = comments.flatMap((comment) => {
    const match = PRAGMA.exec(textOf(comment, text));
    return match ? [{ start: comment.start, form: match[1]?.toLowerCase() }] : [];
  });
  if (pragmas.length === 0) return [];

  const statements = statementsIn(root);
  const ranges: LineRange[] = [];
  let opened: number | undefined;
  let passed = 0;
  for (const { start, form } of pragmas) {
    const line = lineAt(start);
    while ((statements[passed]?.end ?? Infinity) <= start) passed += 1;
    const previous = statements[passed - 1];
    const trailed = previous && lineAt(previous.end - 1) === line ? previous : undefined;

    if (form === "start") opened ??= line;
    else if (form === "end") {
      ranges.push([opened ?? line, line]);
      opened = undefined;
    } else if (trailed) {
      const end = form === "block" ? endOfOwnBlock(trailed.node) : trailed.end;
      ranges.push([lineAt(trailed.start), lineAt(end - 1)]);
    } else {
      // On a line of its own, `block` covers the rest of the block that it stands in.
      const next = statements[passed];
      const block = form === "block" && next && next.start > start ? next.node.parent : undefined;
      ranges.push([line, block ? lineAt(block.end - 1) : line]);
    }
  }
  return opened === undefined ? ranges : [...ranges, [opened, Infinity]];
}

interface Statement {
  node: PythonNode;
  start: number;
  end: number;
}

/** Simple statements and headers, in source order. */
function statementsIn(node: PythonNode, found: Statement[] = []): Statement[] {
  const span = node.field === "definition" ? undefined : statementSpan(node);
  if (span) found.push({ node, ...span });
  for (const child of node.children) statementsIn(child, found);
  return found;
}

/** An `else` or `except` that follows is not part of it. */
function endOfOwnBlock(node: PythonNode): number {
  return (node.children.find((child) => child.type === "block") ?? node).end;
}
