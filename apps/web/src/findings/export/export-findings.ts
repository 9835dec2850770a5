import { serviceUrl, sliceFindings } from "@proctor/platform";
import type { FindingFilters, LocatedFinding, Viewer } from "@proctor/platform";
import { findingHref } from "../findings-view.ts";
import { toCsv } from "./to-csv.ts";
import { toSarif } from "./to-sarif.ts";

const AT_ONCE = 10_000;

export const FORMATS = {
  csv: { type: "text/csv", write: toCsv },
  sarif: { type: "application/sarif+json", write: toSarif },
};

export type Format = keyof typeof FORMATS;

/** Every finding that passes the filters, by file and line, as a download. */
export async function exportFindings(
  viewer: Viewer,
  repositoryId: string,
  filters: FindingFilters,
  format: Format,
): Promise<Response> {
  const all: LocatedFinding[] = [];
  do {
    const slice = { after: all.at(-1)?.id ?? "", limit: AT_ONCE };
    const more = await sliceFindings(viewer, repositoryId, filters, slice);
    if (more.length === 0) break;
    all.push(...more);
  } while (all.length % AT_ONCE === 0);

  const lineOf = ({ location }: LocatedFinding): number => location?.start.line ?? 0;
  const findings = all
    .sort((a, b) => a.path.localeCompare(b.path) || lineOf(a) - lineOf(b))
    .map((each) => ({
      ...each,
      url: serviceUrl() + findingHref(repositoryId, each.id, filters.branch),
    }));
  const { type, write } = FORMATS[format];
  return new Response(write(findings), {
    headers: {
      "Content-Type": `${type}; charset=utf-8`,
      "Content-Disposition": `attachment; filename="proctor-findings.${format}"`,
      "Cache-Control": "private, no-store",
    },
  });
}
