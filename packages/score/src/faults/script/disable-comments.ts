import type { SourceLines } from "@proctor/core";
import { textOf, type Candidate } from "../edit.ts";
import type { Span } from "../fault.ts";
import { skipReasons } from "../skip-reasons.ts";
import { tokenAfter } from "./read-nodes.ts";

const DIRECTIVE = /^\/[/*]\s*Stryker\s+(disable|restore)(\s+next-line)?\s+([a-z, \t]+)/i;

interface Directive {
  start: number;
  disables: boolean;
  /** In lower case; `all` stands for every operator. */
  names: string[];
}

/** The latest directive for each name. */
type Rules = Map<string, Directive>;

/** Marks the candidates, given in source order, that `// Stryker disable` comments switch off. */
export function applyDisableComments(
  candidates: readonly Candidate[],
  comments: readonly Span[],
  text: string,
  lines: SourceLines,
): void {
  const ranges: Directive[] = [];
  const byLine = new Map<number, Rules>();
  let nextCode = 0;
  for (const comment of comments) {
    const [, verb, nextLine, names] = DIRECTIVE.exec(textOf(comment, text)) ?? [];
    if (!verb || !names) continue;
    const directive = {
      start: comment.start,
      disables: verb.toLowerCase() === "disable",
      names: names.toLowerCase().split(/[\s,]+/),
    };
    if (nextLine) {
      if (nextCode < comment.end) nextCode = tokenAfter(text, comment.end, "").start;
      const { line } = lines.positionAt(nextCode);
      byLine.set(line, addRule(byLine.get(line) ?? new Map(), directive));
    } else ranges.push(directive);
  }
  if (ranges.length === 0 && byLine.size === 0) return;

  const inForce: Rules = new Map();
  ranges.reverse();
  for (const candidate of candidates) {
    for (let next = ranges.at(-1); next && next.start < candidate.start; next = ranges.at(-1)) {
      addRule(inForce, next);
      ranges.pop();
    }
    // Stryker places a fault where its expression starts; a reader places it at the edit.
    const onLine = [candidate, candidate.subject].map(({ start }) =>
      byLine.get(lines.positionAt(start).line),
    );
    const [latest] = [inForce, ...onLine]
      .flatMap((rules) => [rules?.get("all"), rules?.get(candidate.operator.toLowerCase())])
      .filter((directive) => directive !== undefined)
      .sort((a, b) => b.start - a.start);
    if (latest?.disables) candidate.skipReason = skipReasons.disabled;
  }
}

function addRule(rules: Rules, directive: Directive): Rules {
  for (const name of directive.names) rules.set(name, directive);
  return rules;
}
