export type Pair<Item> = [before: Item, after: Item];

export interface Pairing<Item> {
  pairs: Pair<Item>[];
  /** Those left without a partner. */
  before: Item[];
  after: Item[];
}

/**
 * Tries each key in turn on what is still single. Items that share a key pair up in order, but only
 * if both sides have equally many: otherwise nothing says which of them came or went.
 */
export function pairBy<Item>(
  before: Item[],
  after: Item[],
  keys: readonly ((item: Item) => string)[],
): Pairing<Item> {
  const pairs: Pair<Item>[] = [];
  const single = { before: new Set(before), after: new Set(after) };
  for (const key of keys) {
    if (single.before.size === 0 || single.after.size === 0) break;
    const earlier = Map.groupBy(single.before, key);
    for (const [value, later] of Map.groupBy(single.after, key)) {
      const partners = earlier.get(value);
      if (partners?.length !== later.length) continue;
      for (const [index, item] of later.entries()) {
        const partner = partners[index] as Item;
        pairs.push([partner, item]);
        single.before.delete(partner);
        single.after.delete(item);
      }
    }
  }
  return { pairs, before: [...single.before], after: [...single.after] };
}
