import type { Location } from "@proctor/core";

/** A line of an edit: the changed part between what stays. */
export interface EditLine {
  lead: string;
  changed: string;
  trail: string;
}

/** A number stands for that many lines left out. */
export type EditSide = (EditLine | number)[];

const MAX_LINES = 7;
const MAX_CONTEXT = 100;
const MAX_CHANGED = 300;

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

/** The lines that a fault touches, before and after it, without their shared indentation. */
export function faultEdit(
  lines: readonly string[],
  { start, end }: Location,
  replacement: string,
): { before: EditSide; after: EditSide } {
  const touched = lines.slice(start.line - 1, end.line);
  const first = touched[0] ?? "";
  const lead = first.slice(0, start.column - 1);
  const trail = (touched.at(-1) ?? "").slice(end.column - 1);
  const whole = touched.join("\n");
  const original = whole.slice(lead.length, whole.length - trail.length);
  const indent = lead.slice(0, lead.length - lead.trimStart().length);

  function side(text: string): EditSide {
    const parts = splitLines(text);
    const shown = parts.map((part, index) => ({
      lead: index === 0 ? keepEnd(lead.slice(indent.length), MAX_CONTEXT) : "",
      changed: keepStart(index === 0 ? part : withoutPrefix(part, indent), MAX_CHANGED),
      trail: index === parts.length - 1 ? keepStart(trail, MAX_CONTEXT) : "",
    }));
    if (shown.length <= MAX_LINES) return shown;
    return [...shown.slice(0, 4), shown.length - 6, ...shown.slice(-2)];
  }

  return { before: side(original), after: side(replacement) };
}

function withoutPrefix(text: string, prefix: string): string {
  return text.startsWith(prefix) ? text.slice(prefix.length) : text;
}

function keepStart(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).toWellFormed()}…`;
}

function keepEnd(text: string, length: number): string {
  return text.length <= length ? text : `…${text.slice(-length).toWellFormed()}`;
}
