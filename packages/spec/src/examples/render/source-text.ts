import { shorten } from "@proctor/core";
import { Refusal } from "./dialect.ts";

export interface Span {
  start: number;
  end: number;
}

export interface Change extends Span {
  text: string;
}

/** Stands for a line end inside a string, after which no indentation may be added. */
const KEPT_LINE_END = "\0";

/** The changes must not overlap. */
export function changed(text: string, changes: readonly Change[], span?: Span): string {
  let at = span?.start ?? 0;
  let result = "";
  for (const change of changes.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(at, change.start) + change.text;
    at = change.end;
  }
  return result + text.slice(at, span?.end);
}

/** Code as someone typed it, with plain line ends and no space around it. */
export function tidied(typed: string, what: string): string {
  if (typed.includes(KEPT_LINE_END) || !typed.isWellFormed())
    throw new Refusal(`${what} holds a character that source code cannot.`);
  return typed.replace(/\r\n?/g, "\n").trim();
}

/** A string literal with the project's quotes where that needs no escapes, and safe to indent. */
export function restyled(literal: string, quote: string): string {
  return literal
    .replace(/^([A-Za-z]{0,2})["']([^"']*)["']$/, (_, prefix: string, inside: string) =>
      [prefix, quote, inside, quote].join(""),
    )
    .replaceAll("\n", KEPT_LINE_END);
}

/** A literal that Python and JS both read as this text. */
export function quoted(text: string, preferred: string): string {
  const other = preferred === '"' ? "'" : '"';
  const quote = text.includes(preferred) && !text.includes(other) ? other : preferred;
  return quote + escaped(text).replaceAll(quote, `\\${quote}`) + quote;
}

/** With escapes for backslashes, and for what cannot be seen. */
export function escaped(text: string): string {
  const short: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };
  return text.replace(
    /[\\\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufeff]/gu,
    (found) => short[found] ?? `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function indented(lines: readonly string[], indent: string): string[] {
  return lines.flatMap((text) => text.split("\n")).map((line) => line && indent + line);
}

export function joined(lines: readonly string[], margin: string): string {
  return indented(lines, margin).join("\n").replaceAll(KEPT_LINE_END, "\n");
}

/** On one line, for a name or a message. */
export function shortened(text: string, most: number): string {
  return shorten(text.replace(/\s*[\n\0]\s*/g, " "), most);
}

export function notOne(what: string, typed: string, kind: string): Refusal {
  return new Refusal(`${what} is not ${kind}: ${shortened(typed, 80) || "it is empty"}`);
}
