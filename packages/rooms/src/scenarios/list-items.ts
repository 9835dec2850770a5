import { type Line, fenceAfter } from "./sections.ts";

const BULLET = /^(\s*)(?:[-*+•–]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?/;

/** A list's items, each on one line with what is nested in it. A paragraph outside any is an item too. */
export function listItems(lines: readonly Line[]): Line[] {
  const items: Line[] = [];
  let margin = Infinity;
  let isAfterGap = true;
  let fence: string | undefined;
  for (const { number, text } of lines) {
    const wasInCode = fence !== undefined;
    fence = fenceAfter(text, fence);
    const isCode = wasInCode || fence !== undefined;
    if (text.trim() === "") {
      isAfterGap = true;
      continue;
    }
    const [bullet, indent = ""] = BULLET.exec(text) ?? [];
    const startsItem = bullet ? indent.length < margin + 2 : isAfterGap && /^\S/.test(text);
    const last = items.at(-1);
    if (last && (isCode || !startsItem)) last.text += ` ${text.trim()}`;
    else {
      items.push({ number, text: text.slice(bullet?.length).trim() });
      margin = bullet ? indent.length : Infinity;
    }
    isAfterGap = false;
  }
  return items.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}
