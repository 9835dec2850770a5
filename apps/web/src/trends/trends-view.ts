import { z } from "zod";
import { textFilter, urlView, type UrlView } from "../controls/url-view.ts";

export const PERIODS = [
  { period: "7d", name: "7 days", days: 7 },
  { period: "30d", name: "30 days", days: 30 },
  { period: "90d", name: "90 days", days: 90 },
  { period: "1y", name: "1 year", days: 365 },
  { period: "all", name: "All time", days: null },
] as const;

const filters = z.object({
  /** Empty for the default one. */
  branch: textFilter,
  /** The one whose score is charted. Empty for the whole repository. */
  project: textFilter,
  period: z.enum(PERIODS.map(({ period }) => period)).catch("90d"),
});

export type TrendsView = UrlView<z.infer<typeof filters>> & { since: Date | null };

export function trendsView(repositoryId: string, searchParams: unknown): TrendsView {
  const view = urlView(filters, `/repositories/${repositoryId}`, searchParams);
  const days = PERIODS.find(({ period }) => period === view.period)?.days;
  return { ...view, since: days ? new Date(Date.now() - days * 24 * 3600 * 1000) : null };
}
