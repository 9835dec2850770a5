import { codeTokens, faultFingerprints, firstIndex } from "@proctor/core";
import { textOf, type Edit, type FileCandidates } from "./edit.ts";
import type { SourceFile, Span } from "./fault.ts";

/** An id rests on this many tokens either side of the edit's start, so long code costs no more. */
const REACH = 24;

/** Ids for candidates given in source order. */
export function faultIds(file: SourceFile, { candidates, comments }: FileCandidates): string[] {
  const { tokens, tokenAt } = codeTokens(withoutComments(file.text, comments));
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
        replacementTokens: codeTokens(replacement).tokens.slice(0, REACH),
      };
    }),
  );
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
