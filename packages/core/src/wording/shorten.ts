/** At most `most` UTF-16 units, the ellipsis included. It leaves no half of a surrogate pair, which Postgres refuses. */
export function shorten(text: string, most: number): string {
  return (text.length > most ? `${text.slice(0, most - 1)}…` : text).toWellFormed();
}

/** A line for each of the first `most` items, and one that counts the rest. */
export function shortList<Item>(
  items: readonly Item[],
  most: number,
  lineOf: (item: Item) => string,
): string[] {
  const lines = items.slice(0, most).map((item) => lineOf(item));
  return items.length > most ? [...lines, `and ${items.length - most} more`] : lines;
}
