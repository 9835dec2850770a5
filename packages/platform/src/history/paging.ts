export interface Paged<Item> {
  items: Item[];
  /** Counted from 1. */
  page: number;
  pages: number;
  total: number;
}

export const FINDINGS_A_PAGE = 50;

const LAST_PAGE = 1_000_000;

/** `wanted` comes from a URL; what is no page number gives the first. */
export function pageNumber(wanted: number | undefined): number {
  return Number.isInteger(wanted) ? Math.min(Math.max(wanted ?? 1, 1), LAST_PAGE) : 1;
}

/** A page past the end gives the last, as after dismissing all that the last one held. */
export function pageWithin(
  total: number,
  wanted: number | undefined,
  size: number,
): Omit<Paged<never>, "items"> {
  const pages = Math.max(1, Math.ceil(total / size));
  return { page: Math.min(pageNumber(wanted), pages), pages, total };
}
