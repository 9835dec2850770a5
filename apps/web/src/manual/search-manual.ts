import type { Manual } from "./read-manual.ts";

export interface Match {
  href: string;
  page: string;
  /** Null for a page's opening. */
  heading: string | null;
  excerpt: string;
}

const EXCERPT = { before: 60, length: 220 };

/** The sections that hold every word, first those that have most of them in their headings. */
export function searchManual({ pages }: Manual, search: string): Match[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean).slice(0, 10);
  const countIn = (text: string): number =>
    words.filter((word) => text.toLowerCase().includes(word)).length;
  return pages
    .flatMap((page) => page.sections.map((section) => ({ page, ...section })))
    .filter(
      ({ page, heading, text }) => countIn(`${page.title} ${heading} ${text}`) === words.length,
    )
    .map((section) => ({
      ...section,
      rank: 2 * countIn(section.heading) + countIn(section.page.title),
    }))
    .toSorted((a, b) => b.rank - a.rank)
    .map(({ page, heading, depth, anchor, text }) => ({
      href: depth === 1 ? page.href : `${page.href}#${anchor}`,
      page: page.title,
      heading: depth === 1 ? null : heading,
      excerpt: excerptOf(text, words),
    }));
}

function excerptOf(text: string, words: string[]): string {
  const place = words.map((word) => text.toLowerCase().indexOf(word)).find((at) => at >= 0) ?? 0;
  const start = place <= EXCERPT.before ? 0 : text.lastIndexOf(" ", place - EXCERPT.before) + 1;
  const end = text.indexOf(" ", start + EXCERPT.length);
  return `${start > 0 ? "…" : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)}…`}`;
}
