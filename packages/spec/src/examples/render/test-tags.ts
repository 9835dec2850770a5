/**
 * A comment above each test ties it to its answer: `proctor: CALL.OUTCOME.TEXT`, three hashes.
 * By the last, a test that someone has edited is told from one that may be replaced.
 */
import { type Call, type Example, shortHash } from "@proctor/core";
import { type FoundTest, type Outline, boundName, importKey } from "./dialect.ts";
import type { Span } from "./source-text.ts";

const TAG = /^(?:#|\/\/) ?proctor: (([\da-f]{8})\.[\da-f]{6})\.([\da-f]{6})$/;
/** Strings, words and signs, less the signs that a formatter adds or drops. */
const TOKEN = /"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|\w+|[^\s;,()]/g;

export interface Answer {
  callKey: string;
  /** Of the call and its outcome. */
  key: string;
}

export interface TaggedTest extends Answer, Span {
  test: FoundTest;
  textKey: string;
  isEdited: boolean;
}

function hash(code: string, length: number): string {
  const tokens = [...code.matchAll(TOKEN)].map(([all, double, single]) => {
    const inside = double ?? single;
    return inside === undefined ? all : [inside];
  });
  return shortHash(tokens, length);
}

/** Brackets count in an answer: `(1,)` is not `1`. */
function hashOfAnswer(parts: readonly string[], length: number): string {
  return hash(parts.join("\n").replaceAll("(", "<").replaceAll(")", ">"), length);
}

/** Going by words alone, in a fixed order. */
export function mentionedImports({ imports }: Call, code: readonly string[]): string[] {
  const words = new Set(code.join(" ").match(/[\p{ID_Continue}$]+/gu));
  return imports
    .filter((entry) => words.has(boundName(entry)))
    .map(importKey)
    .sort();
}

export function answerOf({ call, outcome }: Example): Answer {
  const code = [...call.setup, call.expression];
  const callKey = hashOfAnswer([...mentionedImports(call, code), ...code], 8);
  const said =
    outcome.kind === "returns"
      ? outcome.value
      : `${outcome.isAny ? "any" : outcome.error} ${JSON.stringify(outcome.message)}`;
  return { callKey, key: `${callKey}.${hashOfAnswer([outcome.kind, said], 6)}` };
}

export function textKeyOf(test: string): string {
  return hash(test, 6);
}

export function tagFor({ key }: Answer, test: string): string {
  return `proctor: ${key}.${textKeyOf(test)}`;
}

/** The `key` of the answer, if this line is a tag. */
export function answerKeyIn(line: string): string | undefined {
  return TAG.exec(line.trim())?.[1];
}

/** Each runs from its tag to the end of the test's last line. */
export function taggedTests(text: string, { comments, tests }: Outline): TaggedTest[] {
  const tags = comments.flatMap((comment) => {
    const [, key, callKey, textKey] = TAG.exec(text.slice(comment.start, comment.end).trim()) ?? [];
    return key && callKey && textKey ? { comment, key, callKey, textKey } : [];
  });
  return tags.flatMap(({ comment, ...keys }, index) => {
    const test = tests.find(({ start }) => start > comment.start);
    if (!test || test.start > (tags[index + 1]?.comment.start ?? Infinity)) return [];
    const end = lineEndAfter(text, test.end);
    const isEdited = textKeyOf(text.slice(comment.end, end)) !== keys.textKey;
    return { ...keys, test, start: comment.start, end, isEdited };
  });
}

export function lineEndAfter(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}
