import { Prisma, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import { seriesInto } from "../gates/check-result.ts";
import { lastScoredRun } from "../history/branches.ts";
import { FINDINGS_A_PAGE, pageNumber } from "../history/paging.ts";
import { ownedBy, scan, type Owner } from "../history/scan.ts";
import { ROOM_SERIES, lastJudgedRun } from "../room-findings/room-history.ts";
import type { FindingKind, FindingSeverity } from "./finding-summary.ts";

/** `new` came with the last run of its branch or pull request; `back` had gone before, and stays so while it is open. */
export type FindingState = "new" | "still" | "back" | "gone";

/** `open` takes in new, still and back. A dismissed finding is under no other. */
export type StateFilter = "open" | "new" | "back" | "gone" | "dismissed";

export interface FindingFilters {
  /** Missed faults by default. A check's are those of the pull requests into the branch, and rooms' are of no branch. */
  kind?: FindingKind;
  branch?: string;
  state?: StateFilter;
  severity?: FindingSeverity;
  /** A file, or a folder. */
  file?: string;
  /** Words that must each be in the sentence or the path, or start the id. */
  search?: string;
  sort?: "severity" | "newest" | "file";
  page?: number;
}

/** Findings in the order of their ids, which no change between two requests can shift. */
export interface Slice {
  after: string;
  limit: number;
}

interface Found {
  counts: Record<StateFilter, number>;
  /** One page of them. `since` is a run's number. */
  matches: { id: string; state: FindingState | null; since: number | null }[];
}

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
const PLACE = Prisma.sql`(coalesce(r.position, 0)::bigint << 31) + r.number`;

const IS_NEWEST_CHECK = Prisma.sql`r.id IS NOT NULL AND NOT EXISTS (
  SELECT FROM runs later WHERE later.verdict IS NOT NULL AND later.number > r.number
    AND (later.organization_id, later.repository_id, later.pull_number)
      = (r.organization_id, r.repository_id, r.pull_number))`;

/**
 * Findings that sort alike are counted and sorted as one group, and only the groups on the page are
 * taken apart. So the last page costs no more than the first.
 */
export async function searchFindings(
  tx: Transaction,
  owner: Owner,
  branch: string | null,
  filters: FindingFilters,
  slice?: Slice,
): Promise<Found> {
  const { kind = "fault", state = "open", sort = "severity" } = filters;
  const head = await (kind === "room"
    ? lastJudgedRun(tx, owner.repositoryId)
    : lastScoredRun(tx, { ...owner, branch }));
  const isNewest =
    kind === "check" ? IS_NEWEST_CHECK : Prisma.sql`r.number = ${head?.number ?? 0}::int`;
  const series = { fault: branch, check: seriesInto(branch), room: ROOM_SERIES }[kind];
  const counts = Object.entries(IN_STATE).map(
    ([name, condition]) =>
      Prisma.sql`${name}::text, coalesce(sum(size) FILTER (WHERE ${condition}), 0)`,
  );
  const onBranch = Prisma.sql`${ownedBy(owner, "s")} AND s.branch = ${series}`;
  const pageSize = Prisma.sql`${FINDINGS_A_PAGE}::int`;
  const chosen = slice
    ? Prisma.sql`(
        SELECT unnest(ids) AS id, state, place FROM groups WHERE ${IN_STATE[state]}
      ) every WHERE id COLLATE "C" > ${slice.after}::text
      ORDER BY id COLLATE "C" LIMIT ${slice.limit}::int`
    : Prisma.sql`(
        SELECT *, ahead + row_number() OVER (PARTITION BY ahead ORDER BY id COLLATE "C") AS nth
        FROM (
          SELECT unnest(ids) AS id, state, place, ahead FROM ordered
          WHERE ahead + size > skipped AND ahead < skipped + ${pageSize}
        ) near
      ) numbered
      WHERE nth > skipped AND nth <= skipped + ${pageSize} ORDER BY nth`;
  const [result] = await scan<Found>(
    tx,
    Prisma.sql`
      WITH worded AS MATERIALIZED (${findingsWithWords(owner, filters)}
      ), spans AS MATERIALIZED (
        -- A finding that has ever gone may have several spans, so it is in no group with others.
        SELECT severity, path, dismissed, opened_run_id, closed_run_id,
          CASE WHEN finding_id IN (
            SELECT finding_id FROM finding_spans s WHERE ${onBranch} AND closed_run_id IS NOT NULL
          ) THEN finding_id END AS once_gone,
          array_agg(finding_id) AS ids
        FROM finding_spans s WHERE ${onBranch} AND ${conditionsOf(filters, "finding_id")}
        GROUP BY 1, 2, 3, 4, 5, 6
      ), alike AS (
        SELECT severity, path, dismissed, opened_run_id, NULL::bigint AS ended, ids
        FROM spans WHERE once_gone IS NULL
        UNION ALL
        SELECT severity, path, dismissed,
               (min(opened_run_id::text) FILTER (WHERE closed_run_id IS NULL))::uuid,
               max(${PLACE}), ARRAY[once_gone]
        FROM spans LEFT JOIN runs r ON r.id = closed_run_id AND ${ownedBy(owner, "r")}
        WHERE once_gone IS NOT NULL GROUP BY 1, 2, 3, once_gone
        UNION ALL
        SELECT severity, path, true, NULL, NULL, ARRAY[id] FROM findings f
        WHERE ${ownedBy(owner, "f")} AND dismissal IS NOT NULL AND kind = ${kind}::finding_kind
          AND ${conditionsOf(filters, "id")}
          AND (SELECT true FROM finding_spans s WHERE ${onBranch} AND finding_id = f.id LIMIT 1) IS NULL
      ), groups AS MATERIALIZED (
        SELECT severity, path COLLATE "C", dismissed, ended, ids, cardinality(ids) AS size,
          coalesce(${PLACE}, ended) AS place,
          CASE WHEN ended IS NOT NULL THEN CASE WHEN r.id IS NULL THEN 'gone' ELSE 'back' END
               WHEN ${isNewest} THEN 'new'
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
        SELECT json_build_object('id', id, 'state', state, 'since', place & 2147483647)
        FROM ${chosen}
      )) AS matches
      FROM counted`,
  );
  return found(result);
}

function conditionsOf(filters: FindingFilters, idColumn: "id" | "finding_id"): Prisma.Sql {
  const { severity, file } = filters;
  const conditions = [Prisma.sql`true`];
  if (severity) conditions.push(Prisma.sql`severity = ${severity}::severity`);
  if (file) {
    const folder = file.endsWith("/") ? file : `${file}/`;
    conditions.push(Prisma.sql`(path = ${file} OR starts_with(path, ${folder}))`);
  }
  if (wordsOf(filters).length > 0) {
    conditions.push(Prisma.sql`${Prisma.raw(idColumn)} IN (SELECT id FROM worded)`);
  }
  return Prisma.join(conditions, " AND ");
}

function wordsOf({ search = "" }: FindingFilters): string[] {
  return search.match(/\S+/g)?.slice(0, MAX_WORDS) ?? [];
}

/** OFFSET 0 has each finding's text put in lower case once, where ILIKE would for every word. */
function findingsWithWords(owner: Owner, filters: FindingFilters): Prisma.Sql {
  const conditions = wordsOf(filters).map(
    (word) => Prisma.sql`(strpos(words, lower(${word}::text)) > 0 OR starts_with(id, ${word}))`,
  );
  return Prisma.sql`
    SELECT id FROM (
      SELECT id, lower(description || ' ' || path) AS words FROM findings f
      WHERE ${ownedBy(owner, "f")} OFFSET 0
    ) texts
    WHERE ${Prisma.join([Prisma.sql`true`, ...conditions], " AND ")}`;
}
