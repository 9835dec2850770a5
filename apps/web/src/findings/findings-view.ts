import { ROOM_SEVERITIES } from "@proctor/core";
import { z } from "zod";
import { pageFilter, textFilter, urlView, type UrlView } from "../controls/url-view.ts";

export const STATE_FILTERS = ["open", "new", "back", "gone", "dismissed"] as const;
export const SORTS = ["severity", "newest", "file"] as const;

const filters = z.object({
  kind: z.enum(["fault", "check", "room"]).catch("fault"),
  /** Empty for the default one. */
  branch: textFilter,
  state: z.enum(STATE_FILTERS).catch("open"),
  severity: z.enum(ROOM_SEVERITIES).optional().catch(undefined),
  file: z.string().catch(""),
  search: textFilter,
  sort: z.enum(SORTS).catch("severity"),
  page: pageFilter,
});

export type FindingsView = UrlView<z.infer<typeof filters>>;

export function findingsView(repositoryId: string, searchParams: unknown): FindingsView {
  return urlView(filters, `/repositories/${repositoryId}/findings`, searchParams);
}

export function findingHref(repositoryId: string, findingId: string, branch?: string): string {
  const query = branch ? `?${new URLSearchParams({ branch })}` : "";
  return `/repositories/${repositoryId}/findings/${encodeURIComponent(findingId)}${query}`;
}
