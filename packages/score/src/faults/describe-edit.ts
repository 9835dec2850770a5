import { replace, textOf, type Edit } from "./edit.ts";
import type { Span } from "./fault.ts";

const QUOTE_LENGTH = 48;

/** Source between backticks, on one line and clipped. */
export function quote(source: string): string {
  const window = source.slice(0, QUOTE_LENGTH * 4);
  const line = window.replace(/\s+/g, " ").replaceAll("`", "'").trim();
  const fits = line.length <= QUOTE_LENGTH && window.length === source.length;
  // Clipping can split an emoji, and half of one is not valid text.
  return `\`${fits ? line : `${line.slice(0, QUOTE_LENGTH - 1)}…`}\``.toWellFormed();
}

function sentence(statement: string, consequence: string | undefined): string {
  return consequence ? `${statement}, so ${consequence}.` : `${statement}.`;
}

export function became(before: string, after: string, consequence?: string): string {
  const change = after === "" ? "was dropped" : `became ${quote(after)}`;
  return sentence(`${quote(before)} ${change}`, consequence);
}

export function returnsInstead(replacement: string, original: string): string {
  return `${quote(replacement)} is returned instead of ${quote(original)}.`;
}

/** Replaces a part of an expression, and quotes as much around the part as there is room for. */
export function swap(
  text: string,
  whole: Span,
  part: Span,
  replacement: string,
  consequence?: string,
): Edit {
  const original = textOf(part, text);
  const isLong = Math.max(original.length, replacement.length) > QUOTE_LENGTH / 2;
  const isShort = whole.end - whole.start < QUOTE_LENGTH;
  if (isLong && !isShort)
    return replace(part, replacement, became(original, replacement, consequence));

  let before = text.slice(whole.start, part.start);
  let after = text.slice(part.end, whole.end);
  if (!isShort) {
    const room = (QUOTE_LENGTH - 2 - Math.max(original.length, replacement.length)) >> 1;
    if (before.length > room) before = `…${before.slice(-room).trimStart()}`;
    if (after.length > room) after = `${after.slice(0, room).trimEnd()}…`;
  }
  const description = became(before + original + after, before + replacement + after, consequence);
  return replace(part, replacement, description);
}

export function swapInLiteral(...edit: Parameters<typeof swap>): Edit {
  return { ...swap(...edit), inLiteral: true };
}

/** Puts a statement that does nothing in place of another. */
export function removed(text: string, span: Span, nothing: string, consequence?: string): Edit {
  return replace(span, nothing, sentence(`${quote(textOf(span, text))} was removed`, consequence));
}
