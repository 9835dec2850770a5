import type { RunRow, Transaction } from "@proctor/db";
import { runsUpTo } from "../history/branches.ts";
import type { Severity } from "./finding.ts";
import type { Span } from "./revise-spans.ts";

export interface PlacedSpan extends Span {
  description: string;
  severity: Severity;
  opensLater: boolean;
}

/** The spans on a run's branch that did not close before it, in commit order and then run order. */
export function readSpansFrom(tx: Transaction, run: RunRow): Promise<PlacedSpan[]> {
  return tx.$queryRaw<PlacedSpan[]>`
    SELECT s.finding_id AS "findingId", f.path, f.description, f.severity::text,
           s.opened_run_id AS "openedRunId", s.closed_run_id AS "closedRunId",
           s.gone_reason::text AS "goneReason",
           (o.position, o.number) > (${run.position}::int, ${run.number}::int) AS "opensLater"
    FROM finding_spans s
    -- OFFSET 0 keeps this an index lookup. After a bulk insert the statistics still say that both
    -- tables are empty, and the planner would pair every span with every finding.
    CROSS JOIN LATERAL (
      SELECT path, description, severity FROM findings
      WHERE (organization_id, repository_id, id) = (s.organization_id, s.repository_id, s.finding_id)
      OFFSET 0
    ) f
    JOIN runs o ON o.id = s.opened_run_id
    LEFT JOIN runs c ON c.id = s.closed_run_id
    WHERE s.repository_id = ${run.repositoryId}::uuid AND s.branch = ${run.branch}
      AND (c.id IS NULL OR (c.position, c.number) >= (${run.position}::int, ${run.number}::int))`;
}

/** The ids of the findings that went, on a run's branch, at that run or before it. */
export async function findingsGoneBy(tx: Transaction, run: RunRow): Promise<Set<string>> {
  const [row] = await tx.$queryRaw<{ ids: string[] }[]>`
    SELECT to_json(ARRAY(
      SELECT finding_id FROM finding_spans WHERE closed_run_id = ANY (ARRAY(${runsUpTo(run)}))
    )) AS ids`;
  return new Set(row?.ids);
}
