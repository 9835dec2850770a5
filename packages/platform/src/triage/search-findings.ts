import { Prisma, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import type { Severity } from "../findings/finding.ts";
import { lastScoredRun } from "../history/branches.ts";
import { literally } from "../history/like-pattern.ts";
import { pageNumber } from "../history/paging.ts";
import { scan } from "../history/scan.ts";

/** `new` came with the branch's last run; `back` had gone before, and stays so while it is open. */
export type FindingState = "new" | "still" | "back" | "gone";

/** `open` takes in new, still and back. A dismissed finding is under no other. */
export type StateFilter = "open" | "new" | "back" | "gone" | "dismissed";

export interface FindingFilters {
  branch?: string;
  state?: StateFilter;
  severity?: Severity;
  /** A file, or a folder. */
  file?: string;
  /** Words that must each be in the sentence or the path, or start the id. */
  search?: string;
  sort?: "severity" | "newest" | "file";
  page?: number;
}

interface Found {
  counts: Record<StateFilter, number>;
  /** One page of them. `since` is a run's number. */
  matches: { id: string; state: FindingState | null; since: number | null }[];
}

export const FINDINGS_A_PAGE = 50;
const MAX_WORDS = 8;

const IN_STATE: Record<StateFilter, Prisma.Sql> = {
  open: Prisma.sql`NOT dismissed AND state <> 'gone'`,
  new: Prisma.sql`NOT dismissed AND state = 'new'`,
  back: Prisma.sql`NOT dismissed AND state = 'back'`,
  gone: Prisma.sql`NOT dismissed AND state = 'gone'`,
  dismissed: Prisma.sql`dismissed`,
};

const ORDERS = {
  severity: Prisma.sql`severity, path, id`,
  newest: Prisma.sql`place DESC NULLS LAST, severity, path, id`,
  file: Prisma.sql`path, severity, id`,
};

/** A run's position and number as one number, which sorts as history does. */
const PLACE = Prisma.sql`(r.position::bigint << 31) + r.number`;
const NUMBER_AT_PLACE = Prisma.sql`(place & 2147483647)::int`;

export async function searchFindings(
  tx: Transaction,
  repositoryId: string,
  branch: string | null,
  filters: FindingFilters,
): Promise<Found> {
  const { state = "open", sort = "severity" } = filters;
  const head = await lastScoredRun(tx, { repositoryId, branch });
  const counts = Object.entries(IN_STATE).map(
    ([name, condition]) => Prisma.sql`${name}::text, count(*) FILTER (WHERE ${condition})`,
  );
  const [result] = await scan<Found>(
    tx,
    Prisma.sql`
      WITH history AS (
        SELECT s.finding_id AS id, count(*) AS spans, count(s.closed_run_id) AS closed,
               max(${PLACE}) AS place
        FROM finding_spans s JOIN runs r ON r.id = coalesce(s.closed_run_id, s.opened_run_id)
        WHERE s.repository_id = ${repositoryId}::uuid AND s.branch = ${branch}
          AND r.repository_id = ${repositoryId}::uuid
        GROUP BY 1
      ), matching AS MATERIALIZED (
        SELECT id COLLATE "C", path COLLATE "C", severity, dismissal IS NOT NULL AS dismissed, place,
          CASE WHEN spans = closed THEN 'gone'
               WHEN closed > 0 THEN 'back'
               WHEN ${NUMBER_AT_PLACE} = ${head?.number ?? 0}::int THEN 'new'
               WHEN spans > 0 THEN 'still' END AS state
        FROM findings LEFT JOIN history USING (id)
        WHERE repository_id = ${repositoryId}::uuid AND ${conditionsOf(filters)}
      ), counted AS MATERIALIZED (
        SELECT jsonb_build_object(${Prisma.join(counts)}) AS counts FROM matching
      )
      SELECT counts, to_json(ARRAY(
        SELECT json_build_object('id', id, 'state', state, 'since', ${NUMBER_AT_PLACE}) FROM (
          SELECT * FROM matching WHERE ${IN_STATE[state]}
          ORDER BY ${ORDERS[sort]} LIMIT ${FINDINGS_A_PAGE}::int
          OFFSET ${FINDINGS_A_PAGE}::int * least(${pageNumber(filters.page) - 1}::int,
            greatest((counts ->> ${state}::text)::int - 1, 0) / ${FINDINGS_A_PAGE}::int)
        ) page
      )) AS matches
      FROM counted`,
  );
  return found(result);
}

function conditionsOf({ severity, file, search = "" }: FindingFilters): Prisma.Sql {
  const conditions = [Prisma.sql`true`];
  if (severity) conditions.push(Prisma.sql`severity = ${severity}::severity`);
  if (file) {
    const folder = file.endsWith("/") ? file : `${file}/`;
    conditions.push(Prisma.sql`(path = ${file} OR starts_with(path, ${folder}))`);
  }
  for (const word of search.match(/\S+/g)?.slice(0, MAX_WORDS) ?? []) {
    const within = `%${literally(word)}%`;
    conditions.push(
      Prisma.sql`(description ILIKE ${within} OR path ILIKE ${within} OR starts_with(id, ${word}))`,
    );
  }
  return Prisma.join(conditions, " AND ");
}
