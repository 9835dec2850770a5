import { Prisma, type RunRow, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import { ownedBy } from "../history/scan.ts";
import { isInSeries } from "../runs/run.ts";
import { findingsGoneBy } from "./read-spans.ts";
import { readRunRecord, type Differences } from "./run-record.ts";

/**
 * A branch's are read from its spans each time, since a run that finishes late can alter them. A
 * first run opens every finding, so only those of `among` need be listed as new or back.
 */
export async function readDifferences(
  tx: Transaction,
  run: RunRow,
  among: string[],
): Promise<Differences> {
  if (!isInSeries(run)) return recordedDifferences(tx, run);
  const [spans] = await tx.$queryRaw<{ opened: string[]; gone: Differences["gone"] }[]>`
    SELECT
      to_json(ARRAY(
        SELECT finding_id FROM ${spansOf(run, "opened_run_id")} AND finding_id = ANY (${among}::text[])
      )) AS opened,
      to_json(ARRAY(
        SELECT json_build_object('id', finding_id, 'reason', gone_reason)
        FROM ${spansOf(run, "closed_run_id")}
      )) AS gone`;
  const { opened, gone } = found(spans);
  const goneBefore = opened.length > 0 ? await findingsGoneBy(tx, run) : new Set();
  return {
    new: opened.filter((id) => !goneBefore.has(id)),
    back: opened.filter((id) => goneBefore.has(id)),
    gone,
    uncompared: [],
  };
}

export async function countDifferences(
  tx: Transaction,
  run: RunRow,
): Promise<Record<"new" | "back" | "gone", number>> {
  if (!isInSeries(run)) {
    const { new: brought, back, gone } = await recordedDifferences(tx, run);
    return { new: brought.length, back: back.length, gone: gone.length };
  }
  const goneBefore = [...(await findingsGoneBy(tx, run))];
  const [counts] = await tx.$queryRaw<{ opened: number; back: number; gone: number }[]>`
    SELECT count(*)::int AS opened,
           count(*) FILTER (WHERE finding_id = ANY (${goneBefore}::text[]))::int AS back,
           (SELECT count(*)::int FROM ${spansOf(run, "closed_run_id")}) AS gone
    FROM ${spansOf(run, "opened_run_id")}`;
  const { opened, back, gone } = found(counts);
  return { new: opened - back, back, gone };
}

async function recordedDifferences(tx: Transaction, run: RunRow): Promise<Differences> {
  return found((await readRunRecord(tx, run)).differences);
}

function spansOf(run: RunRow, column: "opened_run_id" | "closed_run_id"): Prisma.Sql {
  return Prisma.sql`finding_spans s
    WHERE ${ownedBy(run, "s")} AND ${Prisma.raw(column)} = ${run.id}::uuid`;
}
