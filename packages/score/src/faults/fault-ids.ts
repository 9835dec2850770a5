import { faultFingerprints } from "@proctor/core";
import { textOf, type Edit, type FileCandidates } from "./edit.ts";
import type { SourceFile, Span } from "./fault.ts";
import { firstIndex } from "./first-index.ts";

/** Words and single marks, leaving out what formatters add and remove: `( ) , ; ' " \`. */
const TOKEN = /[\w$\u00aa-\u1fff\u3040-\ufdff]+|[^\s(),;'"\\]/g;

/** An id rests on this many tokens either side of the edit's start, so long code costs no more. */
const REACH = 24;

/** Ids for candidates given in source order. */
export function faultIds(file: SourceFile, { candidates, comments }: FileCandidates): string[] {
  const tokens: string[] = [];
  const starts: number[] = [];
  for (const match of withoutComments(file.text, comments).matchAll(TOKEN)) {
    tokens.push(normalise(match[0]));
    starts.push(match.index);
  }

  const tokenAt = (offset: number): number => firstIndex(starts, (start) => start >= offset);
  return faultFingerprints(
    candidates.map((candidate) => {
      const { enclosing, operator, subject, start } = candidate;
      const replacement = replacementCode(candidate, file.text, comments);
      const at = tokenAt(start);
      const first = Math.max(tokenAt(subject.start), at - REACH);
      const last = Math.min(tokenAt(subject.end), at + REACH);
      return {
        file: file.path,
        enclosing,
        operator,
        originalTokens: tokens.slice(first, last),
        replacementTokens: (replacement.match(TOKEN) ?? []).slice(0, REACH).map(normalise),
      };
    }),
  );
}

/** Formatters change the letter case of numbers such as `0XFF`. */
function normalise(token: string): string {
  return token.charAt(0) <= "9" ? token.toLowerCase() : token;
}

/** A replacement that repeats part of the original repeats its comments too. */
function replacementCode(edit: Edit, text: string, comments: readonly Span[]): string {
  const indexAt = (offset: number): number => firstIndex(comments, ({ start }) => start >= offset);
  const first = indexAt(edit.start);
  return comments
    .slice(first, Math.min(indexAt(edit.end), first + REACH))
    .reduce((code, comment) => code.replace(textOf(comment, text), " "), edit.replacement);
}

function withoutComments(text: string, comments: readonly Span[]): string {
  let result = "";
  for (const { start, end } of comments) {
    result += text.slice(result.length, start) + " ".repeat(end - start);
  }
  return result + text.slice(result.length);
}
