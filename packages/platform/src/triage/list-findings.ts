import { NotFoundError } from "../access/errors.ts";
import { hasRole, type Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { chooseBranch, type BranchChoice } from "../history/branches.ts";
import { FINDINGS_A_PAGE, pageWithin, type Paged } from "../history/paging.ts";
import { toFindingSummary, type FindingSummary } from "./finding-summary.ts";
import {
  searchFindings,
  type FindingFilters,
  type FindingState,
  type StateFilter,
} from "./search-findings.ts";

export interface ListedFinding extends FindingSummary {
  /** On the branch. Null for a dismissed finding that was never there. */
  state: FindingState | null;
  /** The run that last opened or ended it there. */
  since: { number: number; at: Date } | null;
}

export interface FindingList extends Paged<ListedFinding>, BranchChoice {
  /** How many pass the other filters, in each state. */
  counts: Record<StateFilter, number>;
}

export function listFindings(
  viewer: Viewer,
  id: string,
  filters: FindingFilters = {},
): Promise<FindingList> {
  return withAccess(
    viewer,
    "reader",
    { kind: "repository", id },
    async (tx, { repository, role }) => {
      const { kind = "fault" } = filters;
      if (kind === "room" && !hasRole(role, "writer")) throw new NotFoundError();
      const choice = await chooseBranch(tx, repository, filters.branch, {
        orUploads: kind === "fault",
      });
      const owner = { organizationId: repository.organizationId, repositoryId: id };
      const { counts, matches } = await searchFindings(tx, owner, choice.branch, filters);
      const rows = await tx.finding.findMany({
        where: { repositoryId: id, id: { in: matches.map((match) => match.id) } },
      });
      const runs = await tx.run.findMany({
        where: {
          repositoryId: id,
          kind: kind === "fault" ? "score" : kind,
          number: { in: matches.flatMap(({ since }) => since ?? []) },
        },
        select: { number: true, createdAt: true },
      });
      const items = matches.flatMap((match) => {
        const row = rows.find((each) => each.id === match.id);
        const run = runs.find(({ number }) => number === match.since);
        const since = run ? { number: run.number, at: run.createdAt } : null;
        return row ? [{ ...toFindingSummary(row), state: match.state, since }] : [];
      });
      const paging = pageWithin(counts[filters.state ?? "open"], filters.page, FINDINGS_A_PAGE);
      return { ...choice, ...paging, items, counts };
    },
  );
}
