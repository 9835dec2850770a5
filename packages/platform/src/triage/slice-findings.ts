import type { Location } from "@proctor/core";
import { NotFoundError } from "../access/errors.ts";
import { hasRole, type Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { locateFindings } from "../findings/locate-findings.ts";
import { chooseBranch, lastScoredRun } from "../history/branches.ts";
import { toFindingSummary, type FindingSummary } from "./finding-summary.ts";
import { searchFindings } from "./search-findings.ts";
import type { FindingFilters, FindingState, Slice } from "./search-findings.ts";

export type { FindingFilters };

export interface LocatedFinding extends FindingSummary {
  state: FindingState | null;
  /** A fault's, in the branch's last run. Null where that run does not have it. */
  location: Location | null;
}

/** What the list of findings holds, in the order of their ids. */
export function sliceFindings(
  viewer: Viewer,
  id: string,
  filters: FindingFilters,
  slice: Slice,
): Promise<LocatedFinding[]> {
  const target = { kind: "repository", id } as const;
  return withAccess(viewer, "reader", target, async (tx, { organizationId, repository, role }) => {
    const { kind = "fault" } = filters;
    if (kind === "room" && !hasRole(role, "writer")) throw new NotFoundError();
    const { branch } = await chooseBranch(tx, repository, filters.branch, {
      orUploads: kind === "fault",
    });
    const owner = { organizationId, repositoryId: id };
    const { matches } = await searchFindings(tx, owner, branch, filters, slice);
    const rows = await tx.finding.findMany({
      where: { ...owner, id: { in: matches.map((match) => match.id) } },
    });
    const head = kind === "fault" ? await lastScoredRun(tx, { ...owner, branch }) : null;
    const places = head && (await locateFindings(tx, head, new Set(rows.map(({ path }) => path))));
    const byId = new Map(rows.map((row) => [row.id, toFindingSummary(row)]));
    return matches.flatMap(({ id: findingId, state }) => {
      const summary = byId.get(findingId);
      return summary ? { ...summary, state, location: places?.get(findingId) ?? null } : [];
    });
  });
}
