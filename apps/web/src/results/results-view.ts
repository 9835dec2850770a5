import { z } from "zod";

const page = z.coerce.number().int().min(1).catch(1);

/** A mistyped value falls back to its default, so an edited address still shows the run. */
const filtersSchema = z.object({
  tab: z.enum(["faults", "skipped"]).catch("faults"),
  /** Narrows the list of files. */
  search: z.string().trim().catch(""),
  listPage: page,
  /** Empty for the first of the list. */
  file: z.string().catch(""),
  show: z.enum(["missed", "caught", "skipped", "all"]).catch("missed"),
  lines: z.enum(["near", "all"]).catch("near"),
  page,
});

export type Filters = z.infer<typeof filtersSchema>;

/** Which part of a result is on show. All of it lives in the URL. */
export interface ResultsView extends Filters {
  pathname: string;
  /** This view's address, with some filters changed. */
  href(changes: Partial<Filters>): string;
}

const DEFAULTS = new Map(Object.entries(filtersSchema.parse({})));

export function resultsView(pathname: string, searchParams: unknown): ResultsView {
  const filters = filtersSchema.parse(searchParams);
  return {
    ...filters,
    pathname,
    href(changes) {
      const query = new URLSearchParams();
      for (const [name, value] of Object.entries({ ...filters, ...changes })) {
        if (value !== DEFAULTS.get(name)) query.set(name, String(value));
      }
      return query.size === 0 ? pathname : `${pathname}?${query}`;
    },
  };
}
