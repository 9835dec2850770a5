import { z } from "zod";
import { pageFilter, runNumberFilter, urlView, type UrlView } from "../controls/url-view.ts";

const filters = z.object({
  base: runNumberFilter,
  head: runNumberFilter,
  /** Whose findings to list. */
  side: z.enum(["base", "head"]).optional().catch(undefined),
  page: pageFilter,
  filePage: pageFilter,
});

export type CompareView = UrlView<z.infer<typeof filters>>;

export function compareView(repositoryId: string, searchParams: unknown): CompareView {
  return urlView(filters, `/repositories/${repositoryId}/compare`, searchParams);
}

export function compareHref(repositoryId: string, runs: { base: number; head: number }): string {
  return `/repositories/${repositoryId}/compare?base=${runs.base}&head=${runs.head}`;
}
