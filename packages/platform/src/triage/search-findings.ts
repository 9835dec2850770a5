import { Prisma, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import type { Severity } from "../findings/finding.ts";
import { lastScoredRun } from "../history/branches.ts";
import { literally } from "../history/like-pattern.ts";
import { pageNumber } from "../history/paging.ts";
import { ownedBy, scan, type Owner } from "../history/scan.ts";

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
  severity: Prisma.sql`severity, path, place DESC, ended`,
  newest: Prisma.sql`place DESC NULLS LAST, severity, path, ended`,
  file: Prisma.sql`path, severity, place DESC, ended`,
};

/** A run's position and number as one number, which sorts as history does. */
const PLACE = Prisma.sql`(r.position::bigint << 31) + r.number`;

/**
 * Findings that sort alike are counted and sorted as one group, and only the groups on the page are
 * taken apart. So the last page costs no more than the first.
 */
export async function searchFindings(
  tx: Transaction,
  owner: Owner,
  branch: string | null,
  filters: FindingFilters,
): Promise<Found> {
  const { state = "open", sort = "severity" } = filters;
  const head = await lastScoredRun(tx, { ...owner, branch });
  const counts = Object.entries(IN_STATE).map(
    ([name, condition]) =>
      Prisma.sql`${name}::text, coalesce(sum(size) FILTER (WHERE ${condition}), 0)`,
  );
  const pageSize = Prisma.sql`${FINDINGS_A_PAGE}::int`;
  const [result] = await scan<Found>(
    tx,
    Prisma.sql`
      WITH endings AS (
        SELECT s.finding_id, max(${PLACE}) AS ended
        FROM finding_spans s JOIN runs r ON r.id = s.closed_run_id
        WHERE ${ownedBy(owner, "s")} AND ${ownedBy(owner, "r")}
          AND s.branch = ${branch} AND s.closed_run_id IS NOT NULL
        GROUP BY 1
      ), alike AS (
        SELECT severity, path, dismissal IS NOT NULL AS dismissed, s.opened_run_id, ended,
               array_agg(f.id) AS ids
        FROM findings f
        LEFT JOIN finding_spans s ON s.finding_id = f.id AND ${ownedBy(owner, "s")}
          AND s.branch = ${branch} AND s.closed_run_id IS NULL
        LEFT JOIN endings e ON e.finding_id = f.id
        WHERE ${ownedBy(owner, "f")} AND ${conditionsOf(filters)}
        GROUP BY 1, 2, 3, 4, 5
      ), groups AS MATERIALIZED (
        SELECT severity, path COLLATE "C", dismissed, ended, ids, cardinality(ids) AS size,
          coalesce(${PLACE}, ended) AS place,
          CASE WHEN ended IS NOT NULL THEN CASE WHEN r.id IS NULL THEN 'gone' ELSE 'back' END
               WHEN r.number = ${head?.number ?? 0}::int THEN 'new'
               WHEN r.id IS NOT NULL THEN 'still' END AS state
        FROM alike LEFT JOIN runs r ON r.id = opened_run_id AND ${ownedBy(owner, "r")}
      ), counted AS MATERIALIZED (
        SELECT counts, ${pageSize} * least(${pageNumber(filters.page) - 1}::int,
          greatest((counts ->> ${state}::text)::int - 1, 0) / ${pageSize}) AS skipped
        FROM (SELECT jsonb_build_object(${Prisma.join(counts)}) AS counts FROM groups) summed
      ), ordered AS (
        SELECT *, sum(size) OVER (ORDER BY ${ORDERS[sort]} ROWS UNBOUNDED PRECEDING) - size AS ahead
        FROM groups WHERE ${IN_STATE[state]}
      )
      SELECT counts, to_json(ARRAY(
        SELECT json_build_object('id', id, 'state', state, 'since', place & 2147483647) FROM (
          SELECT *, ahead + row_number() OVER (PARTITION BY ahead ORDER BY id COLLATE "C") AS nth
          FROM (
            SELECT unnest(ids) AS id, state, place, ahead FROM ordered
            WHERE ahead + size > skipped AND ahead < skipped + ${pageSize}
          ) near
        ) numbered
        WHERE nth > skipped AND nth <= skipped + ${pageSize} ORDER BY nth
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
