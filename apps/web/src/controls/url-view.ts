import { z } from "zod";

export const pageFilter = z.coerce.number().int().min(1).catch(1);
export const textFilter = z.string().trim().catch("");
export const runNumberFilter = z.coerce.number().pipe(z.int32().min(1)).optional().catch(undefined);

/** Which part of a page is on show. All of it lives in the URL. */
export type UrlView<Filters> = Filters & {
  pathname: string;
  /** This view's address, with some filters changed. */
  href(changes: Partial<Filters>): string;
};

/** Every filter must `catch` a default, so that an edited address still shows the page. */
export function urlView<Filters extends Record<string, string | number | undefined>>(
  schema: z.ZodType<Filters>,
  pathname: string,
  searchParams: unknown,
): UrlView<Filters> {
  const defaults = schema.parse({});
  const filters = schema.parse(searchParams);
  return {
    ...filters,
    pathname,
    href(changes) {
      const query = new URLSearchParams();
      for (const [name, value] of Object.entries({ ...filters, ...changes })) {
        if (value !== defaults[name]) query.set(name, String(value));
      }
      return query.size === 0 ? pathname : `${pathname}?${query}`;
    },
  };
}
