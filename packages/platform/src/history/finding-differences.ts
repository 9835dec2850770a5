import { Prisma, type RunRow, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import { readRunFindings } from "../findings/read-run-findings.ts";
import { isInSeries } from "../runs/run.ts";
import { toFindingSummary, type FindingSummary } from "../triage/finding-summary.ts";
import { baseOf, runsUpTo } from "./branches.ts";
import { FINDINGS_A_PAGE, pageNumber, pageWithin, type Paged } from "./paging.ts";
import { ownedBy, scan } from "./scan.ts";

export type Side = "base" | "head";

export interface FindingDifferences extends Paged<FindingSummary> {
  /** How many findings are open at that run and not at the other. */
  only: Record<Side, number>;
  /** Whose findings `items` are. */
  side: Side;
  /** The head follows from the base, so what only the base has was looked for and is gone. */
  isSuccession: boolean;
}

/** The findings open at a run: those at a place in a branch's history, with some differences. */
interface OpenSet {
  place: RunRow | null;
  added: string[];
  taken: string[];
}

export async function findingDifferences(
  tx: Transaction,
  runs: Record<Side, RunRow>,
  view: { side?: Side; page?: number },
): Promise<FindingDifferences> {
  const { repositoryId } = runs.head;
  const [base, head] = [await openSetOf(tx, runs.base), await openSetOf(tx, runs.head)];
  const [result] = await scan<Record<Side, number> & { side: Side; ids: string[] }>(
    tx,
    Prisma.sql`
      WITH signed AS (
        SELECT finding_id AS id, (${isOpenAt(head.place)})::int - (${isOpenAt(base.place)})::int AS sign
        FROM finding_spans s WHERE ${ownedBy(runs.head, "s")}
        UNION ALL SELECT unnest(${[...head.added, ...base.taken]}::text[]), 1
        UNION ALL SELECT unnest(${[...head.taken, ...base.added]}::text[]), -1
      ), differing AS MATERIALIZED (
        SELECT id, CASE WHEN sum(sign) > 0 THEN 'head' ELSE 'base' END AS side
        FROM signed WHERE sign <> 0 GROUP BY id HAVING sum(sign) <> 0
      ), counted AS (
        SELECT count(*) FILTER (WHERE side = 'base')::int AS base,
               count(*) FILTER (WHERE side = 'head')::int AS head
        FROM differing
      ), chosen AS (
        SELECT *, coalesce(${view.side ?? null}::text,
          CASE WHEN head = 0 AND base > 0 THEN 'base' ELSE 'head' END) AS side
        FROM counted
      )
      SELECT base, head, side, ARRAY(
        SELECT id FROM differing d JOIN findings f USING (id)
        WHERE ${ownedBy(runs.head, "f")} AND d.side = chosen.side
        ORDER BY f.severity, f.path COLLATE "C", id COLLATE "C" LIMIT ${FINDINGS_A_PAGE}::int
        OFFSET ${FINDINGS_A_PAGE}::int * least(${pageNumber(view.page) - 1}::int,
          greatest(CASE chosen.side WHEN 'head' THEN head ELSE base END - 1, 0) / ${FINDINGS_A_PAGE}::int)
      ) AS ids
      FROM chosen`,
  );
  const { side, ids, ...only } = found(result);
  const rows = await tx.finding.findMany({ where: { repositoryId, id: { in: ids } } });
  return {
    ...pageWithin(only[side], view.page, FINDINGS_A_PAGE),
    items: rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)).map(toFindingSummary),
    only,
    side,
    isSuccession: isInSeries(runs.base) && comesNoLater(runs.base, head.place),
  };
}

async function openSetOf(tx: Transaction, run: RunRow): Promise<OpenSet> {
  if (isInSeries(run)) return { place: run, added: [], taken: [] };
  const [place, findings] = [await baseOf(tx, run), await readRunFindings(tx, run)];
  const taken = findings.filter(({ state }) => state === "gone");
  const added = findings.filter(({ state }) => state !== "gone" && (state !== "still" || !place));
  return { place, added: added.map(({ id }) => id), taken: taken.map(({ id }) => id) };
}

/** Whether a span covers that place. Spans of other branches open at no run of this one. */
function isOpenAt(place: RunRow | null): Prisma.Sql {
  if (place === null) return Prisma.sql`false`;
  const runsSoFar = runsUpTo(place);
  return Prisma.sql`opened_run_id IN (${runsSoFar})
    AND (closed_run_id IS NULL OR closed_run_id NOT IN (${runsSoFar}))`;
}

function comesNoLater(run: RunRow, other: RunRow | null): boolean {
  if (other?.branch !== run.branch) return false;
  return ((run.position ?? 0) - (other.position ?? 0) || run.number - other.number) <= 0;
}
