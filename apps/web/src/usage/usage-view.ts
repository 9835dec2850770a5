import { z } from "zod";
import { pageFilter, textFilter, urlView, type UrlView } from "../controls/url-view.ts";

const filters = z.object({ search: textFilter, page: pageFilter });

export type UsageView = UrlView<z.infer<typeof filters>>;

export function usageView(organizationId: string, searchParams: unknown): UsageView {
  return urlView(filters, `/organizations/${organizationId}/usage`, searchParams);
}
