import type { FileEdit } from "@proctor/core";
import { FILE_HEADERS_ONLY, createTwoFilesPatch, diffLines } from "diff";

/** Text by path. */
type Code = ReadonlyMap<string, string>;

export function plainText(saved: string): string {
  return saved.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
}

/** How some code differs from files as they were saved, whose BOM and line ends it keeps. */
export function changesTo(saved: Code, code: Code): FileEdit[] {
  return [...code].flatMap<FileEdit>(([path, text]) => {
    const before = saved.get(path);
    if (before === undefined) return { path, before: null, after: text };
    return plainText(before) === text ? [] : { path, before, after: savedLike(before, text) };
  });
}

/** A line that did not change keeps its own end, and a new one gets the file's usual one. */
function savedLike(before: string, text: string): string {
  const bom = before.startsWith("\ufeff") ? "\ufeff" : "";
  if (!before.includes("\r\n")) return bom + text;
  const old = before.slice(bom.length).split(/(?<=\n)/);
  const lineEnd =
    2 * old.filter((line) => line.endsWith("\r\n")).length >= old.length ? "\r\n" : "\n";
  const parts = diffLines(plainText(before), text).map(({ added, removed, count, value }) => {
    if (added) return value.replaceAll("\n", lineEnd);
    const lines = old.splice(0, count);
    return removed ? "" : lines.join("");
  });
  return bom + parts.join("");
}

export function diffOf(changes: readonly FileEdit[]): string {
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return changes
    .map(({ path, before, after }) => {
      const from = before === null ? "/dev/null" : `a/${path}`;
      return createTwoFilesPatch(
        from,
        `b/${path}`,
        before ?? "",
        after,
        undefined,
        undefined,
        options,
      );
    })
    .join("");
}
