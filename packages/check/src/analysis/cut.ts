import { ANALYSIS_LIMITS, shorten } from "@proctor/core";

const MOST_QUOTED = 200;

export function cut(text: string, most: number = ANALYSIS_LIMITS.text): string {
  return shorten(text, most);
}

/** A project's text as part of a sentence, between the backticks that mark it as code. */
export function quoted(text: string): string {
  const line = cut(text).replaceAll("`", "'").replace(/\s+/g, " ").trim();
  return `\`${cut(line, MOST_QUOTED) || " "}\``;
}

export function firstLine(text: string): string {
  return text.trim().split("\n", 1)[0] ?? "";
}
