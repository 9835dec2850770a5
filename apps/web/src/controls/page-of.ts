export interface Page<Item> {
  items: Item[];
  page: number;
  pages: number;
}

/** One page of a list, counted from 1. A page past the end gives the last. */
export function pageOf<Item>(all: readonly Item[], wanted: number, size: number): Page<Item> {
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(wanted, pages);
  return { items: all.slice((page - 1) * size, page * size), page, pages };
}
