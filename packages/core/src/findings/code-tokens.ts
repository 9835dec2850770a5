import { firstIndex } from "../score/first-index.ts";

/** Words and single marks, leaving out what formatters add and remove: `( ) , ; ' " \`. */
const TOKEN = /[\w$\u00aa-\u1fff\u3040-\ufdff]+|[^\s(),;'"\\]/g;

/** Code as identity sees it: the same however it is formatted. */
export interface CodeTokens {
  tokens: string[];
  /** The index of the first token that starts at or after an offset in the text. */
  tokenAt: (offset: number) => number;
}

export function codeTokens(text: string): CodeTokens {
  const tokens: string[] = [];
  const starts: number[] = [];
  for (const match of text.matchAll(TOKEN)) {
    tokens.push(normalise(match[0]));
    starts.push(match.index);
  }
  return { tokens, tokenAt: (offset) => firstIndex(starts, (start) => start >= offset) };
}

/** Formatters change the letter case of numbers such as `0XFF`. */
function normalise(token: string): string {
  return token.charAt(0) <= "9" ? token.toLowerCase() : token;
}
