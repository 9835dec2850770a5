import { replace, textOf, type Edit } from "./edit.ts";
import type { Span } from "./fault.ts";

const QUOTE_LENGTH = 48;

/** Source between backticks, on one line and clipped. */
export function quote(source: string): string {
  const window = source.slice(0, QUOTE_LENGTH * 4);
  const line = window.replace(/\s+/g, " ").replaceAll("`", "'").trim();
  if (line.length <= QUOTE_LENGTH && window.length === source.length) return `\`${line}\``;
  return `\`${line.slice(0, QUOTE_LENGTH - 1).replace(/[\ud800-\udbff]$/, "")}…\``;
}

export function became(before: string, after: string, consequence?: string): string {
  return `${quote(before)} became ${quote(after)}${consequence ? `, so ${consequence}` : ""}.`;
}

/** Replaces a part of an expression, and quotes the whole expression where that is short. */
export function swap(
  text: string,
  whole: Span,
  part: Span,
  replacement: string,
  consequence?: string,
): Edit {
  const shown = whole.end - whole.start < QUOTE_LENGTH ? whole : part;
  const after = text.slice(shown.start, part.start) + replacement + text.slice(part.end, shown.end);
  return replace(part, replacement, became(textOf(shown, text), after, consequence));
}
