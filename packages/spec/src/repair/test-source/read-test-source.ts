import { plainText } from "@proctor/models/edits";
import type { Unparsed } from "@proctor/syntax";
import { type Change, changed } from "../../examples/render/source-text.ts";
import { pythonSource } from "./python/python-source.ts";
import { scriptSource } from "./script/script-source.ts";
import { type Subject, type TestSource, isInside } from "./test-source.ts";

export function readTestSource(
  path: string,
  text: string,
  subject: Subject,
): Promise<TestSource | Unparsed> {
  return (path.endsWith(".py") ? pythonSource : scriptSource)(path, plainText(text), subject);
}

/** The same tests on the same lines, with no comment, message or telling name. */
export function stripped({ text, remarks, renames }: TestSource): string {
  return changed(text, outermost([...remarks, ...renames]));
}

export function outermost(changes: readonly Change[]): Change[] {
  const kept: Change[] = [];
  for (const change of changes.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (!last || !isInside(change, last)) kept.push(change);
  }
  return kept;
}

/** The words of each remark, with comments on adjacent lines as one. */
export function remarksOf({ text, remarks }: TestSource): (Change & { words: string })[] {
  const joined: Change[] = [];
  for (const remark of outermost(remarks)) {
    const last = joined.at(-1);
    if (
      last &&
      /^\n[ \t]*(#|\/\/)$/.test(text.slice(last.end, remark.start + 2).replace(/#.?$/s, "#"))
    )
      last.end = remark.end;
    else joined.push({ ...remark });
  }
  return joined.map((remark) => ({ ...remark, words: text.slice(remark.start, remark.end) }));
}
