import type { RunRow, Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import { findingsGoneBy } from "./read-spans.ts";
import { readRunRecord, type Differences } from "./run-record.ts";

/** A branch's are read from its spans each time, since a run that finishes late can alter them. */
export async function readDifferences(tx: Transaction, run: RunRow): Promise<Differences> {
  if (run.origin !== "branch") return found((await readRunRecord(tx, run)).differences);
  const [spans] = await tx.$queryRaw<{ opened: string[]; gone: Differences["gone"] }[]>`
    SELECT
      to_json(ARRAY(SELECT finding_id FROM finding_spans WHERE opened_run_id = ${run.id}::uuid)) AS opened,
      to_json(ARRAY(
        SELECT json_build_object('id', finding_id, 'reason', gone_reason)
        FROM finding_spans WHERE closed_run_id = ${run.id}::uuid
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
