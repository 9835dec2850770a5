import type { RunStatus } from "@proctor/platform";
import { z } from "zod";
import { runNumberFilter, textFilter, urlView, type UrlView } from "../controls/url-view.ts";

export const ORIGINS = [
  { origin: undefined, name: "All runs" },
  { origin: "branch", name: "Branches" },
  { origin: "pull_request", name: "Pull requests" },
  { origin: "merge_group", name: "Merge queue" },
  { origin: "upload", name: "Uploads" },
] as const;

export const OUTCOMES: { outcome: string; name: string; statuses?: RunStatus[] }[] = [
  { outcome: "", name: "Any outcome" },
  { outcome: "scored", name: "Scored", statuses: ["succeeded"] },
  { outcome: "failed", name: "Failed", statuses: ["failed"] },
  { outcome: "under-way", name: "Under way", statuses: ["queued", "running"] },
  { outcome: "held", name: "Waiting for approval", statuses: ["held"] },
  { outcome: "cancelled", name: "Cancelled", statuses: ["cancelled"] },
];

const filters = z.object({
  kind: z.enum(["score", "check"]).catch("score"),
  search: textFilter,
  /** Empty for all of them. */
  branch: textFilter,
  origin: z.enum(["branch", "pull_request", "merge_group", "upload"]).optional().catch(undefined),
  outcome: z.enum(OUTCOMES.map(({ outcome }) => outcome)).catch(""),
  before: runNumberFilter,
});

export type RunsView = UrlView<z.infer<typeof filters>> & { statuses: RunStatus[] | undefined };

export function runsView(repositoryId: string, searchParams: unknown): RunsView {
  const view = urlView(filters, `/repositories/${repositoryId}/runs`, searchParams);
  return { ...view, statuses: OUTCOMES.find(({ outcome }) => outcome === view.outcome)?.statuses };
}
