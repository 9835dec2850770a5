import type { Edit } from "./edit.ts";

/**
 * A key that two edits share exactly when they give the same file, or undefined when the edit
 * gives the file unchanged. It is the edit with its common start and end trimmed off.
 */
export function editOutcome({ start, end, replacement }: Edit, text: string): string | undefined {
  const growth = replacement.length - (end - start);
  const editedAt = (index: number): string | undefined =>
    index < start + replacement.length ? replacement[index - start] : text[index - growth];

  let first = start;
  if (growth === 0 && text.startsWith(replacement, start)) return undefined;
  while (first < text.length && text[first] === editedAt(first)) first += 1;

  let last = Math.max(end, first, first - growth);
  while (last > first && last + growth > first && text[last - 1] === editedAt(last - 1 + growth)) {
    last -= 1;
  }

  let inserted = "";
  for (let index = first; index < last + growth; index += 1) inserted += editedAt(index);
  return `${first}:${last}:${inserted}`;
}
